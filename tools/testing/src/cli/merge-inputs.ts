import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { scratchFolder } from "../scratch.js";
import { type AttemptOptions, attempt, fixture, profkit } from "./profkit.js";

export const counters = (path: string): string => fixture("instrprof-format", path);
export const [A, B] = ["a", "b"].map((run) => counters(`llvm22-ir/${run}.profraw`));
/** What llvm-profdata makes of A and B. */
export const MERGED_TEXT = readFileSync(counters("llvm22-ir/merged.proftext"), "utf8");

export const asText = (args: readonly string[], options?: AttemptOptions): string =>
  profkit(["merge", "--text", ...args], options).stdout;

/** A new folder with the files given, by relative path. */
export function folderWith(files: Readonly<Record<string, string | Uint8Array>> = {}): string {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Expects a merge to fail and leave its output alone. Returns its messages. */
export function refusal(args: readonly string[], options?: AttemptOptions): string {
  const output = join(folderWith({ output: "earlier" }), "output");
  const { status, stderr } = attempt(["merge", ...args, "-o", output], options);
  expect([status, readFileSync(output, "utf8")], stderr).toEqual([1, "earlier"]);
  return stderr;
}
