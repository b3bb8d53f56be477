import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "@profkit/testing";
import { expect, test } from "vitest";
import { importCycles } from "../src/cycles.js";

function cyclesIn(files) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, "src", path)), { recursive: true });
    writeFileSync(join(folder, "src", path), text);
  }
  return importCycles(folder, { folders: true });
}

test("a cycle through a type or a lazy import is found", () => {
  const files = { "a.ts": 'import type { B } from "./b.js";', "b.ts": 'await import("./a.js");' };
  expect(cyclesIn(files)).toContain("a.ts -> b.ts -> a.ts");
});

test("so is one between folders whose files have none", () => {
  const files = { "x/a.ts": 'export * from "../y/b.js";', "y/b.ts": "", "x/d.ts": "" };
  expect(cyclesIn(files)).toEqual([]);
  expect(cyclesIn({ ...files, "y/c.ts": 'import "../x/d.js";' })).toEqual(["x/ -> y/ -> x/"]);
});
