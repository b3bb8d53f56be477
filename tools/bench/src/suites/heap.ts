import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listContexts, openIndexedHeapProfile, sumTotals } from "@profkit/memprof-format";
import type { Bench } from "../bench.js";
import type { Measurement } from "../measure.js";
import { checkFrames } from "./heap/check-frames.js";
import { withMoreContexts } from "./heap/more-contexts.js";

const LLVM = "llvm-profdata-22";
const MEMORY_LIMIT_MIB = 250;
const RUN_COUNT = 50;

function mergeWithBoth(bench: Bench, app: string, inputs: string[]): readonly [ours: Measurement, llvm: Measurement] {
  const args = ["merge", `--profiled-binary=${app}`, "--memprof-version=4", ...inputs, "-o"];
  return bench.measure(bench.profkit(...args, "ours"), [LLVM, ...args, "llvm"]);
}

function expectSameFile(bench: Bench): void {
  const [ours, llvm] = ["ours", "llvm"].map((name) => readFileSync(join(bench.scratch, name)));
  if (!ours.equals(llvm)) throw new Error(`the merged file is not the one that ${LLVM} wrote`);
}

function allocationsIn(bench: Bench, name: string): bigint {
  return sumTotals(listContexts(openIndexedHeapProfile(readFileSync(join(bench.scratch, name))).readAll())).allocations;
}

/** Child processes leave profiles too, under their own process ids. */
function profileRuns(app: string, folder: string): void {
  const logs = join(folder, "logs");
  mkdirSync(join(folder, "raw"));
  mkdirSync(logs);
  for (let index = 0; index < RUN_COUNT; index++) {
    const env = { ...process.env, MEMPROF_OPTIONS: "log_path=heap" };
    const { pid } = spawnSync(app, ["--gtest_filter=-*Death*"], { cwd: logs, env, stdio: "ignore" });
    renameSync(join(logs, `heap.${pid}`), join(folder, "raw", `${index}.memprofraw`));
  }
  rmSync(logs, { recursive: true });
}

export async function suite(bench: Bench): Promise<void> {
  const workload = await bench.workload("memprof");
  const [app, raw] = [join(workload, "app"), join(workload, "heap.memprofraw")];
  checkFrames(app, raw, bench.scratch);

  const [one, llvmOne] = mergeWithBoth(bench, app, [raw]);
  expectSameFile(bench);
  const allocationsOfOne = allocationsIn(bench, "ours");
  bench.faster(`memprof, raw to version 4, beside ${LLVM}`, one, llvmOne, 1.5);
  bench.memoryUnder("memprof, raw to version 4", one, MEMORY_LIMIT_MIB);

  const larger = await bench.derived("memprof-10x", (folder) =>
    writeFileSync(join(folder, "heap.memprofraw"), withMoreContexts(readFileSync(raw), 10)),
  );
  const [tenfold, llvmTenfold] = mergeWithBoth(bench, app, [join(larger, "heap.memprofraw")]);
  expectSameFile(bench);
  bench.faster(`memprof, ten times the contexts, beside ${LLVM}`, tenfold, llvmTenfold, 2.5);

  const runs = join(await bench.derived("memprof-50-runs", (folder) => profileRuns(app, folder)), "raw");
  const inputs = readdirSync(runs).map((name) => join(runs, name));
  const [many, llvmMany] = mergeWithBoth(bench, app, inputs);
  // LLVM keeps one input a thread, so it is no reference here. Runs differ a little, by their folder and environment.
  const ratio = Number(allocationsIn(bench, "ours")) / Number(allocationsOfOne);
  if (Math.round(ratio) !== RUN_COUNT) throw new Error(`${RUN_COUNT} runs gave ${ratio} times the allocations of one`);
  bench.faster(`memprof, ${RUN_COUNT} raw files, beside ${LLVM}`, many, llvmMany, 5);
}
