import { readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import type { Bench } from "../bench.js";
import type { CommandLine, Measurement } from "../measure.js";
import { buildManyMacros } from "./coverage/many-macros.js";
import { buildMoreFunctions } from "./coverage/more-functions.js";

const OUTPUTS = { JSON: ["export"], lcov: ["export", "-format=lcov"], report: ["report"] } as const;
const MACRO_USES = 3000;

export async function suite(bench: Bench): Promise<void> {
  const workload = await bench.workload("coverage");
  const [app, raw] = [join(workload, "app"), join(workload, "raw")];
  const merged = await bench.derived("coverage-merged", (cwd) => {
    run("llvm-profdata-22", ["merge", raw, "-o", "app.profdata"], { cwd });
  });
  const profdata = join(merged, "app.profdata");
  const tenfold = await bench.derived("coverage-tenfold", (folder) => buildMoreFunctions(folder, app, profdata, 10));
  const small = [app, `-instr-profile=${profdata}`];
  const large = [join(tenfold, "app.o"), `-instr-profile=${join(tenfold, "app.profdata")}`];

  const compare = (label: string, words: readonly string[], times: number): Measurement =>
    beside(bench, label, bench.profkit("cov", ...words), ["llvm-cov-22", ...words], times);
  for (const [name, words] of Object.entries(OUTPUTS)) {
    const once = compare(`Coverage, ${name}`, [...words, ...small], name === "JSON" ? 3 : 1.2);
    const label = `Coverage, ${name}, ten times the functions`;
    // That JSON has 350 MB, and llvm-cov needs 7 GB for it.
    const discarding = (inputs: string[]): CommandLine => bench.profkit("cov", ...words, ...inputs, "-o", "/dev/null");
    const [tenTimes, baseline] =
      name === "JSON"
        ? bench.measure(discarding(large), discarding(small))
        : [compare(label, [...words, ...large], 2), once];
    bench.timeWithin(`${label}, beside once`, tenTimes, baseline, 12);
  }

  const twoSteps =
    'llvm-profdata-22 merge "$1" -o merged.profdata && llvm-cov-22 export -format=lcov "$0" -instr-profile=merged.profdata';
  const oneStep = bench.profkit("cov", ...OUTPUTS.lcov, app, `-instr-profile=${raw}`);
  beside(bench, "Coverage, 200 raw files to lcov", oneStep, ["sh", "-c", twoSteps, app, raw], 8);

  // In JSON each expansion repeats its function's regions, so one long function is for lcov only.
  await scaleMacros(bench, "in functions of 20, JSON", OUTPUTS.JSON, 20);
  await scaleMacros(bench, "in one function, lcov", OUTPUTS.lcov);
}

function beside(bench: Bench, label: string, command: CommandLine, llvm: CommandLine, times: number): Measurement {
  const [ours, theirs] = bench.measure(command, llvm);
  if (!readFileSync(ours.stdoutPaths[0]).equals(readFileSync(theirs.stdoutPaths[0]))) {
    throw new Error(`${label}: the output differs from llvm-cov's`);
  }
  bench.faster(label, ours, theirs, times);
  bench.memoryWithin(label, ours, theirs, 1);
  return ours;
}

async function scaleMacros(bench: Bench, label: string, words: readonly string[], inFunction?: number): Promise<void> {
  const commandFor = async (uses: number): Promise<CommandLine> => {
    const size = inFunction ?? uses;
    const folder = await bench.derived(`coverage-macros-${uses}-${size}`, (into) => buildManyMacros(into, uses, size));
    return bench.profkit("cov", ...words, join(folder, "app"), `-instr-profile=${join(folder, "app.profdata")}`);
  };
  const [once, tenTimes] = bench.measure(await commandFor(MACRO_USES), await commandFor(10 * MACRO_USES));
  bench.timeWithin(`Coverage, ten times the macro expansions ${label}`, tenTimes, once, 12);
}
