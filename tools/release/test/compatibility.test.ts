import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@profkit/testing";
import { expect, test } from "vitest";
import { describeApi } from "../src/api-report.js";
import { brokenExports } from "../src/compatibility.js";
import { LIBRARIES } from "../src/repository.js";

const RELEASED = join(import.meta.dirname, "../api/released");

test("every released export is still there, and takes and gives what it did", () => {
  const snapshots = readdirSync(RELEASED).map((name) => readFileSync(join(RELEASED, name), "utf8"));
  expect(brokenExports(snapshots, LIBRARIES, scratchFolder()).join("\n")).toBe("");
});

function packageOf(declarations) {
  const folder = scratchFolder();
  const manifest = { name: "sample", version: "1.0.0", exports: { ".": { types: "./index.d.ts" } } };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  writeFileSync(join(folder, "index.d.ts"), declarations.map((line) => `export declare ${line}`).join("\n"));
  return { folder, ...manifest };
}

test("the check rejects what is removed or narrowed, and lets the API grow", () => {
  const BREAKS = {
    removed: ["function removed(): void;", "function other(): void;"],
    narrowed: ["function narrowed(a: string | number): void;", "function narrowed(a: string): void;"],
    needsMore: ["function needsMore(): void;", "function needsMore(a: string): void;"],
    mayFail: ["function mayFail(): string;", "function mayFail(): string | undefined;"],
    Method: ["class Method { add(a: string | number): void }", "class Method { add(a: string): void }"],
    Made: ["class Made { constructor(a?: string) }", "class Made { constructor(a: string) }"],
    Field: ["interface Field { a?: string; b?: string }", "interface Field { b?: string }"],
    Required2: ["interface Required2 { a?: string }", "interface Required2 { a?: string; b: string }"],
    Choice: ['type Choice = "a" | "b";', 'type Choice = "a";'],
  };
  const GROWTH = [
    ["function wider(a: string): string | number;", "function wider(a: string | number, b?: string): string;"],
    ["class Grown { a(): void }", "class Grown { private secret; a(): void; b(): void }"],
    ['interface Section { flags: readonly "a"[] }', 'interface Section { flags: readonly ("a" | "b")[] }'],
    ['interface Warning { code: "a" }', 'interface Warning { code: "a" | "b"; remedy?: string }'],
  ];
  const pairs = [...Object.values(BREAKS), ...GROWTH];
  const { snapshot } = describeApi(packageOf(pairs.map(([released]) => released)));
  const broken = brokenExports([snapshot], [packageOf(pairs.map(([, current]) => current))], scratchFolder());
  expect(new Set(broken.map((line) => line.split(": ")[1]))).toEqual(new Set(Object.keys(BREAKS)));
});
