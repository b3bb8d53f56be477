import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { expect, test } from "vitest";

const TEMPORAL = fixture("instrprof-format", "llvm22-temporal");
const MERGED = join(TEMPORAL, "merged.profdata");

test.skipIf(lacks("llvm-profdata-22")).each([[MERGED], [MERGED, "--num-test-traces=1"], [join(TEMPORAL, "a.profraw")]])(
  "order prints what llvm-profdata does: %s %s",
  (...args) => {
    expect(profkit(["order", ...args]).stdout).toBe(run("llvm-profdata-22", ["order", ...args]));
  },
);

test("JSON has each function's symbol, file and hash", () => {
  const path = join(scratchFolder(), "traces.proftext");
  writeFileSync(path, ":ir\n:temporal_prof_traces\n1\n1\n1\nmain,a.c;f,\n");
  expect(JSON.parse(profkit(["order", "--json", path]).stdout).functions).toMatchObject([
    { symbol: "main", nameHash: "15822663052811949562" },
    { symbol: "f", file: "a.c" },
  ]);
});

test("a profile without traces, and too many test traces, are explained", () => {
  expect(profkit(["order", fixture("instrprof-format", "llvm22-ir/a.profraw")]).stderr).toContain("no temporal traces");
  expect(attempt(["order", MERGED, "--num-test-traces=2"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--num-test-traces must be smaller than the number of traces, 2"),
  });
});
