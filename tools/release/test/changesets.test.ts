import { readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, scratchFolder } from "@profkit/testing";
import { expect, test } from "vitest";
import { copyRepository, ROOT, readPackages, rootProgram } from "../src/repository.js";

function copyForChangesets() {
  const root = copyRepository(scratchFolder());
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  return root;
}

function withDependents(name) {
  const direct = readPackages().filter(({ dependencies }) => dependencies?.[name]);
  return new Set([name, ...direct.flatMap((dependent) => [...withDependents(dependent.name)])]);
}

test("the pending changesets can be applied", () => {
  expect(() => run(rootProgram("changeset"), ["version"], { cwd: copyForChangesets() })).not.toThrow();
});

test("a breaking change bumps its package and those above it, and no other", () => {
  const changed = "@profkit/pseudo-probe";
  const root = copyForChangesets();
  for (const file of readdirSync(join(root, ".changeset"))) {
    if (file.endsWith(".md")) rmSync(join(root, ".changeset", file));
  }
  writeFileSync(join(root, ".changeset/change.md"), `---\n"${changed}": major\n---\n\nA change.\n`);
  run(rootProgram("changeset"), ["version"], { cwd: root });

  const before = new Map(readPackages().map(({ name, version }) => [name, version]));
  const bumped = readPackages(root).flatMap(({ name, version }) => (version === before.get(name) ? [] : [name]));
  expect(new Set(bumped)).toEqual(withDependents(changed));
  expect(bumped).toContain("@profkit/cli");
  expect(bumped).not.toContain("@profkit/instrprof-format");
});
