import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import type { Bench } from "../bench.js";
import type { CommandLine, Measurement } from "../measure.js";
import { buildManyBinaries, buildOneBinary } from "./merge/generated-programs.js";
import { buildMillionFunctions } from "./merge/million-functions.js";

const LLVM = "llvm-profdata-22";
const MEMORY_LIMIT_MIB = 250;
const FLAT = 1.2;
const LINEAR_AT_TEN_TIMES = 12;

/** Times both tools, in turn with any other commands, and makes sure that they arrived at the same totals. */
function mergeWithBoth(bench: Bench, inputs: readonly string[], ...others: CommandLine[]): readonly Measurement[] {
  const llvm = [LLVM, "merge", ...inputs, "-o", "llvm"] as const;
  const measured = bench.measure(bench.profkit("merge", ...inputs, "-o", "ours"), llvm, ...others);
  checkTotals(bench, inputs);
  return measured;
}

function checkTotals(bench: Bench, inputs: readonly string[]): void {
  const [ours, llvm] = ["ours", "llvm"].map((file) =>
    run(LLVM, ["show", "--detailed-summary", join(bench.scratch, file)]),
  );
  if (ours !== llvm) throw new Error(`merging ${inputs.join(" ")} gave\n${ours}\nbut ${LLVM} gave\n${llvm}`);
}

function checkOutputs([ours, llvm]: readonly Measurement[], args: readonly string[]): void {
  if (readFileSync(ours.stdoutPaths[0]).equals(readFileSync(llvm.stdoutPaths[0]))) return;
  throw new Error(`${args.join(" ")} prints other text than ${LLVM} does`);
}

function listRepeatedly(bench: Bench, folder: string, times: number): string {
  const list = join(bench.scratch, "inputs.txt");
  const lines = readdirSync(folder).map((name) => `${join(folder, name)}\n`);
  writeFileSync(list, lines.join("").repeat(times));
  return list;
}

async function runsOfOneBinary(bench: Bench, name: "coverage" | "pgo", for200: number, for2000: number): Promise<void> {
  const raw = join(await bench.workload(name), "raw");
  const readingOf = (list: string): CommandLine => bench.script(new URL("merge/read-files.ts", import.meta.url), list);
  const [few, llvmFew, readingFew] = mergeWithBoth(bench, [raw], readingOf(listRepeatedly(bench, raw, 1)));
  bench.faster(`${name}, 200 files, beside ${LLVM}`, few, llvmFew, for200);
  bench.aboveFloor(`${name}, beside only reading them`, few, readingFew);
  const list = listRepeatedly(bench, raw, 10);
  const [many, llvmMany, readingMany] = mergeWithBoth(bench, ["-f", list], readingOf(list));
  bench.faster(`${name}, 2,000 files, beside ${LLVM}`, many, llvmMany, for2000);
  bench.aboveFloor(`${name}, beside only reading them`, many, readingMany);
  const [most] = bench.measure(bench.profkit("merge", "-f", listRepeatedly(bench, raw, 100), "-o", "ours"));
  bench.memoryWithin(`${name}, 2,000 files, beside 200`, many, few, FLAT);
  bench.memoryUnder(`${name}, 20,000 files`, most, MEMORY_LIMIT_MIB);
}

async function manyBinaries(bench: Bench): Promise<void> {
  const folder = await bench.derived("merge-200-binaries", (empty) => buildManyBinaries(empty, 200));
  const [ours, llvm] = mergeWithBoth(bench, [join(folder, "raw")]);
  bench.faster(`one file from each of 200 binaries, beside ${LLVM}`, ours, llvm, 1.5);
  bench.memoryUnder("one file from each of 200 binaries", ours, MEMORY_LIMIT_MIB);
}

async function profilesOf(bench: Bench, functionCount: number): Promise<string> {
  const name = `merge-${functionCount}-functions`;
  return join(await bench.derived(name, (empty) => buildOneBinary(empty, functionCount)), "raw");
}

async function tenTimesTheFunctions(bench: Bench): Promise<void> {
  const [small] = mergeWithBoth(bench, [await profilesOf(bench, 25_000)]);
  const [large, llvm] = mergeWithBoth(bench, [await profilesOf(bench, 250_000)]);
  bench.timeWithin("20 files of 250,000 functions, beside 25,000", large, small, LINEAR_AT_TEN_TIMES);
  bench.faster(`20 files of 250,000 functions, beside ${LLVM}`, large, llvm, 1);
}

async function smallJobs(bench: Bench): Promise<void> {
  const folder = await profilesOf(bench, 20);
  const merges = {
    "one small file": [join(folder, "0.profraw")],
    "80 small files": ["-f", listRepeatedly(bench, folder, 4)],
  };
  for (const [label, inputs] of Object.entries(merges)) {
    const args = ["merge", ...inputs, "-o"];
    bench.smallJob(`${label}, beside ${LLVM}`, bench.profkit(...args, "ours"), [LLVM, ...args, "llvm"]);
    checkTotals(bench, inputs);
  }
  for (const words of [["show"], ["show", "--all-functions"]]) {
    const args = [...words, "llvm"];
    const label = `${words.join(" ")}, a small profile, beside ${LLVM}`;
    checkOutputs(bench.smallJob(label, bench.profkit(...args), [LLVM, ...args]), args);
  }
}

async function millionFunctions(bench: Bench): Promise<void> {
  const folder = await bench.derived("merge-million-functions", buildMillionFunctions);
  const paths = ["old", "new"].map((name) => join(folder, `${name}.profdata`));
  const shown = bench.measure(bench.profkit("show", paths[0]), [LLVM, "show", paths[0]]);
  checkOutputs(shown, ["show"]);
  const [overlap, diff, llvm] = bench.measure(bench.profkit("overlap", ...paths), bench.profkit("diff", ...paths), [
    LLVM,
    "overlap",
    ...paths,
  ]);
  checkOutputs([overlap, llvm], ["overlap"]);
  for (const [label, ours, baseline] of [
    [`show, a million functions, beside ${LLVM}`, ...shown],
    [`overlap, a million functions, beside ${LLVM}`, overlap, llvm],
    [`diff, a million functions, beside ${LLVM} overlap`, diff, llvm],
  ] as const) {
    bench.faster(label, ours, baseline, 1);
    bench.memoryWithin(label, ours, baseline, 1);
  }
}

export async function suite(bench: Bench): Promise<void> {
  await smallJobs(bench);
  await runsOfOneBinary(bench, "coverage", 12, 30);
  await runsOfOneBinary(bench, "pgo", 4, 10);
  await manyBinaries(bench);
  await tenTimesTheFunctions(bench);
  await millionFunctions(bench);
}
