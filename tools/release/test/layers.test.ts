import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@profkit/testing";
import { expect, test } from "vitest";
import { copyRepository, readPackages, rootProgram } from "../src/repository.js";

/** Runs the layer check on a copy in which one package has a new import. */
function checkWithImport(importer, specifier, { declared }) {
  const root = copyRepository(scratchFolder());
  const folder = join(root, "packages", importer);
  writeFileSync(join(folder, "src/added.ts"), `export * from "${specifier}";\n`);
  if (declared) {
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    manifest.dependencies = { ...manifest.dependencies, [specifier]: "workspace:^" };
    writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  }
  const { status, stdout, stderr } = spawnSync(rootProgram("turbo"), ["boundaries"], { cwd: root, encoding: "utf8" });
  return { status, output: (stdout + stderr).replace(/[\s|│]+/g, " ") };
}

test("an import from a lower layer passes", () => {
  expect(checkWithImport("pseudo-probe", "@profkit/dwarf", { declared: true })).toMatchObject({ status: 0 });
});

test.for([
  ["a higher layer", "@profkit/instrprof-format", true, /allowlist/],
  ["the same layer", "@profkit/llvm-support", true, /allowlist/],
  ["a package that is not declared", "@profkit/llvm-support", false, /not a dependency/],
  ["another package's folder", "../../llvm-support/src/index.js", false, /leaves the package/],
])("an import from %s fails", ([, specifier, declared, complaint]) => {
  const result = checkWithImport("elf-sections", specifier, { declared });
  expect(result).toMatchObject({ status: 1, output: expect.stringMatching(complaint) });
});

// The layer check lets a package with no tag import anything.
test.for(readPackages())("$name names its layer", ({ folder }) => {
  const { tags } = JSON.parse(readFileSync(join(folder, "turbo.json"), "utf8"));
  expect(tags).toEqual([expect.stringMatching(/^layer[0-7]$/)]);
});
