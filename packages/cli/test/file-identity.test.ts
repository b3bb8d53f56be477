import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inputPathOf, noteInput } from "../src/io/file-identity.js";
import { folderWith } from "./merge-inputs.js";

test("a file that gets the inode of a deleted input is no input", () => {
  const path = join(folderWith({ run: "counts" }), "run");
  const stats = statSync(path);
  noteInput(path, stats);
  expect(inputPathOf(stats)).toBe(path);
  rmSync(path);
  expect(inputPathOf(stats)).toBeUndefined();
});
