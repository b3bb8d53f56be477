import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import type { Bench } from "../bench.js";
import type { Measurement } from "../measure.js";
import { buildScaledBinaries } from "./correlate/generated-programs.js";

const LLVM = "llvm-profdata-22";
const MEMORY_LIMIT_MIB = 300;
const LINEAR_AT_TEN_TIMES = 12;

/** Times both tools, and makes sure that they arrived at the same records. */
function correlateWithBoth(bench: Bench, binary: string, input: string): readonly [Measurement, Measurement] {
  const args = ["merge", `--debug-info=${binary}`, input, "-o"];
  const measured = bench.measure(bench.profkit(...args, "ours"), [LLVM, ...args, "llvm"]);
  const [ours, llvm] = ["ours", "llvm"].map((file) => run(LLVM, ["merge", "--text", join(bench.scratch, file)]));
  if (ours !== llvm) throw new Error(`correlating ${input} gave other records than ${LLVM} does`);
  return measured;
}

export async function suite(bench: Bench): Promise<void> {
  const lite = await bench.workload("lite");
  const [many, llvmMany] = correlateWithBoth(bench, join(lite, "app"), join(lite, "raw"));
  bench.faster(`lite, 200 files, beside ${LLVM}`, many, llvmMany, 10);
  bench.memoryUnder("lite, 200 files", many, MEMORY_LIMIT_MIB);
  const [one, llvmOne] = correlateWithBoth(bench, join(lite, "app"), join(lite, "raw", "0.proflite"));
  bench.faster(`lite, one file, beside ${LLVM}`, one, llvmOne, 1.2);

  const scaled = await bench.derived("correlate-scaled", buildScaledBinaries);
  const [[small], [large]] = ["app-1", "app-10"].map((app) =>
    correlateWithBoth(bench, join(scaled, app), join(scaled, `${app}.proflite`)),
  );
  bench.timeWithin("ten times the DWARF, beside one time", large, small, LINEAR_AT_TEN_TIMES);
}
