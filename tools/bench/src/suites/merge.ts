import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import type { Bench } from "../bench.js";
import type { Measurement } from "../measure.js";
import { buildManyBinaries, buildOneBinary } from "./merge/generated-programs.js";

const LLVM = "llvm-profdata-22";
const MEMORY_LIMIT_MIB = 250;
const FLAT = 1.2;
const LINEAR_AT_TEN_TIMES = 12;

/** Times both tools, and makes sure that they arrived at the same totals. */
function mergeWithBoth(bench: Bench, ...inputs: string[]): readonly [ours: Measurement, llvm: Measurement] {
  const measured = bench.measure(bench.profkit("merge", ...inputs, "-o", "ours"), [
    LLVM,
    "merge",
    ...inputs,
    "-o",
    "llvm",
  ]);
  const [ours, llvm] = ["ours", "llvm"].map((file) =>
    run(LLVM, ["show", "--detailed-summary", join(bench.scratch, file)]),
  );
  if (ours !== llvm) throw new Error(`merging ${inputs.join(" ")} gave\n${ours}\nbut ${LLVM} gave\n${llvm}`);
  return measured;
}

function listRepeatedly(bench: Bench, folder: string, times: number): string {
  const list = join(bench.scratch, "inputs.txt");
  const lines = readdirSync(folder).map((name) => `${join(folder, name)}\n`);
  writeFileSync(list, lines.join("").repeat(times));
  return list;
}

async function runsOfOneBinary(bench: Bench, name: "coverage" | "pgo", for200: number, for2000: number): Promise<void> {
  const raw = join(await bench.workload(name), "raw");
  const [few, llvmFew] = mergeWithBoth(bench, raw);
  bench.faster(`${name}, 200 files, beside ${LLVM}`, few, llvmFew, for200);
  const [many, llvmMany] = mergeWithBoth(bench, "-f", listRepeatedly(bench, raw, 10));
  bench.faster(`${name}, 2,000 files, beside ${LLVM}`, many, llvmMany, for2000);
  const [most] = bench.measure(bench.profkit("merge", "-f", listRepeatedly(bench, raw, 100), "-o", "ours"));
  bench.memoryWithin(`${name}, 2,000 files, beside 200`, many, few, FLAT);
  bench.memoryUnder(`${name}, 20,000 files`, most, MEMORY_LIMIT_MIB);
}

async function manyBinaries(bench: Bench): Promise<void> {
  const folder = await bench.derived("merge-200-binaries", (empty) => buildManyBinaries(empty, 200));
  const [ours, llvm] = mergeWithBoth(bench, join(folder, "raw"));
  bench.faster(`one file from each of 200 binaries, beside ${LLVM}`, ours, llvm, 1);
  bench.memoryUnder("one file from each of 200 binaries", ours, MEMORY_LIMIT_MIB);
}

async function profilesOf(bench: Bench, functionCount: number): Promise<string> {
  const name = `merge-${functionCount}-functions`;
  return join(await bench.derived(name, (empty) => buildOneBinary(empty, functionCount)), "raw");
}

async function tenTimesTheFunctions(bench: Bench): Promise<void> {
  const [small] = mergeWithBoth(bench, await profilesOf(bench, 25_000));
  const [large, llvm] = mergeWithBoth(bench, await profilesOf(bench, 250_000));
  bench.timeWithin("20 files of 250,000 functions, beside 25,000", large, small, LINEAR_AT_TEN_TIMES);
  bench.faster(`20 files of 250,000 functions, beside ${LLVM}`, large, llvm, 1);
}

async function startUp(bench: Bench): Promise<void> {
  const profile = join(await profilesOf(bench, 20), "0.profraw");
  const [ours, bare] = bench.measure(bench.profkit("merge", profile, "-o", "ours"), [process.execPath, "-e", "0"]);
  bench.timeWithin("one small file, beside `node -e 0`", ours, bare, 3);
}

export async function suite(bench: Bench): Promise<void> {
  await startUp(bench);
  await runsOfOneBinary(bench, "coverage", 7, 20);
  await runsOfOneBinary(bench, "pgo", 3, 6);
  await manyBinaries(bench);
  await tenTimesTheFunctions(bench);
}
