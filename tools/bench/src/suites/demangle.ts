import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import type { Bench } from "../bench.js";

const LARGE_OUTPUT = { maxBuffer: 2 ** 28 };

function listNames(runs: string, output: string): void {
  const profile = join(runs, readdirSync(runs)[0]);
  const names = run("llvm-profdata-22", ["show", "--all-functions", profile], LARGE_OUTPUT).match(
    /\b_Z[^:;\s]+(?=:$)/gm,
  );
  if (!names) throw new Error(`${profile} has no mangled names`);
  writeFileSync(output, names.join("\n"));
}

export async function suite(bench: Bench): Promise<void> {
  const runs = join(await bench.workload("coverage"), "raw");
  const names = join(await bench.derived("mangled-names", (empty) => listNames(runs, join(empty, "names"))), "names");
  const [ours] = bench.measure(bench.script(new URL("demangle/library-user.ts", import.meta.url), names));
  const got = readFileSync(ours.stdoutPaths[0], "utf8").split("\n");
  const expected = run("llvm-cxxfilt-22", [], { ...LARGE_OUTPUT, input: readFileSync(names) })
    .trimEnd()
    .split("\n");
  const wrong = expected.findIndex((name, index) => name !== got[index]);
  if (wrong >= 0) throw new Error(`${got[wrong]} should be ${expected[wrong]}`);
  bench.timeUnder(`demangling coverage's ${expected.length} names as llvm-cxxfilt-22 does`, ours, 1);
}
