import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { PROFKIT } from "@profkit/testing/cli";
import { A, asText, B, folderWith, MERGED_TEXT } from "@profkit/testing/merge-inputs";
import { expect, test } from "vitest";

/** Runs a client's shell line, with a link named llvm-profdata on PATH. Returns the folder, which has its OUT. */
function asClient(line) {
  const [a, b] = [readFileSync(A), readFileSync(B)];
  const cwd = folderWith({
    "dir/a.profraw": a,
    "dir/b.profraw": b,
    "a.profclangr": a,
    "b.profclangr": b,
    LIST: "dir/a.profraw\ndir/b.profraw\n",
    "samples.profraw": "main:10:1\n 1: 10\n",
  });
  symlinkSync(PROFKIT, join(cwd, "llvm-profdata"));
  const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH };
  const script = line.replaceAll("merge ", "llvm-profdata merge ");
  expect(spawnSync("sh", ["-ec", script], { cwd, env, encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
  return cwd;
}

const FILES = "dir/a.profraw dir/b.profraw";
const SPARSE_TEXT = MERGED_TEXT.replace(/^audit\n(.+\n)+\n/m, "");

test.each([
  ["cargo-llvm-cov", "merge -sparse -f LIST -o OUT -failure-mode=all"],
  ["cargo-pgo", `merge -o OUT ${FILES}; merge -o AGAIN dir/b.profraw dir/a.profraw; cmp OUT AGAIN`],
  ["grcov", "cat LIST | merge -f - -sparse -o OUT"],
  ["cargo-fuzz", "merge -sparse dir -o OUT"],
  ["CPython", "merge -output=OUT *.profclangr"],
  ["Bazel", "merge -output OUT dir/*.profraw"],
  [
    "Chromium",
    "for f in dir/*; do merge -o $f.profdata --sparse $f; done; ls dir/*.profdata >LIST; merge -o OUT -sparse=true -f LIST",
  ],
  [
    "OSS-Fuzz",
    `merge -j=1 -sparse ${FILES} -o a.profdata; merge -sparse *.profdata -o IN; merge -j=1 -sparse IN --text -o OUT`,
  ],
  ["perf-helper.py and Firefox", `merge -o OUT ${FILES}`],
  ["SwiftPM", `merge -sparse ${FILES} -o OUT`],
  ["opt-dist", "merge -o OUT dir; rm -r dir"],
])("%s: %s", (_, line) => {
  expect(asText(["OUT"], { cwd: asClient(line) })).toBe(line.includes("-sparse") ? SPARSE_TEXT : MERGED_TEXT);
});

test("perf-helper.py with sample profiles", () => {
  const cwd = asClient("merge -o OUT --sample samples.profraw samples.profraw");
  expect(asText(["--sample", "OUT"], { cwd })).toBe("main:20:2\n 1: 20\n");
});
