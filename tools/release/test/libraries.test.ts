// Each library as its users get it: packed, and installed where it can reach only what it declares.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { run, scratchFolder } from "@profkit/testing";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { beforeAll, describe, expect, test } from "vitest";
import { Tarballs, userEnvironment } from "../src/packing.js";
import { LIBRARIES, ROOT, rootProgram } from "../src/repository.js";

const scratch = scratchFolder();
const published = new Tarballs(scratchFolder());
const tarballs = new Tarballs(scratch).link();

function node(project, ...args) {
  return run(process.execPath, args, { cwd: project, env: userEnvironment() });
}

function openingExample(readme) {
  const [, fixtures, language, code] = /(?:<!-- example:(.*?)-->\s*)?^```(\w*)\n([\s\S]*?)^```/m.exec(readme) ?? [];
  expect(language, "the language of the README's first code block").toBe("js");
  return { code, args: fixtures?.match(/\S+/g) ?? [] };
}

describe.for(LIBRARIES)("$name", ({ name, exports }) => {
  const project = join(scratch, basename(name));
  const installed = join(project, "node_modules", name);
  const entries = Object.keys(exports).map((path) => join(name, path));
  beforeAll(() => tarballs.install(project, [name]));

  test.for(entries)("%s imports", (entry) => {
    const exportCount = node(
      project,
      "--input-type=module",
      "-e",
      `console.log(Object.keys(await import("${entry}")).length)`,
    );
    expect(Number(exportCount)).toBeGreaterThan(0);
  });

  test("its declarations pass the type checker", () => {
    writeFileSync(
      join(project, "use.ts"),
      entries.map((entry, i) => `export * as entry${i} from "${entry}";`).join("\n"),
    );
    const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"];
    expect(run(rootProgram("tsc"), [...options, "use.ts"], { cwd: project })).toBe("");
  });

  test("publint has no complaint", async () => {
    const tarball = Uint8Array.from(readFileSync(published.pathOf(name))).buffer;
    const { messages, pkg } = await publint({ pack: { tarball }, level: "warning" });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test("it has its licence, and what a registry shows", () => {
    expect(readFileSync(join(installed, "LICENSE"), "utf8")).toBe(readFileSync(join(ROOT, "LICENSE"), "utf8"));
    const { description, keywords, license } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    expect({ description, keywords, license }).toEqual({
      description: expect.stringMatching(/\w/),
      keywords: expect.arrayContaining(["llvm"]),
      license: "Apache-2.0",
    });
  });

  test("its README's opening example runs", () => {
    const { code, args } = openingExample(readFileSync(join(installed, "README.md"), "utf8"));
    const exampleProject = `${project}-example`;
    tarballs.install(exampleProject, [name, ...(code.match(/(?<=from ")@profkit\/[\w-]+/g) ?? [])]);
    writeFileSync(join(exampleProject, "example.js"), code);
    const resolved = args.map((arg) => (arg.includes("/") ? join(ROOT, arg) : arg));
    expect(node(exampleProject, "example.js", ...resolved).trim()).not.toBe("");
  });
});

test.for(["npm", "pnpm"])("the root README's program merges as the CLI does, installed with %s", (manager) => {
  const [, code] = /^```js\n(.*?)^```/ms.exec(readFileSync(join(ROOT, "README.md"), "utf8"));
  expect(code.trimEnd().split("\n").length).toBeLessThanOrEqual(6);
  const project = join(scratch, `readme-${manager}`);
  tarballs.install(project, ["@profkit/profiles"], manager);
  cpSync(join(ROOT, "examples/runs"), join(project, "runs"), { recursive: true });
  writeFileSync(join(project, "example.js"), code);
  node(project, "example.js");
  node(project, join(ROOT, "packages/cli/dist/profkit.js"), "merge", "runs", "-o", "cli.profdata");
  expect(readFileSync(join(project, "app.profdata"))).toEqual(readFileSync(join(project, "cli.profdata")));
});
