import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import type { Bench } from "../bench.js";
import type { Measurement } from "../measure.js";
import { buildRecordings, buildScripts } from "./samples/traces.js";

const MIB = 2 ** 20;
const LEAST_SCRIPT_MIB = 200;
const FLAT = 1.2;
const LINES = "--use-dwarf-correlation";
const PLAIN_CONTEXTS = [
  "csspgo-preinliner",
  "gen-cs-nested-profile",
  "csprof-merge-cold-context",
  "infer-missing-frames",
].map((option) => `--${option}=0`);

function checkSameProfiles({ scratch }: Bench): void {
  const [ours, llvm] = ["ours", "llvm"].map((name) => {
    run("llvm-profdata-22", ["merge", "--sample", "--text", name, "-o", `${name}.txt`], { cwd: scratch });
    return readFileSync(join(scratch, `${name}.txt`));
  });
  if (llvm.length === 0 || !ours.equals(llvm)) throw new Error("the two tools wrote different profiles");
}

/** `referenceFlags` give llvm-profgen another input for the check than the one that is timed. */
function compare(
  bench: Bench,
  label: string,
  target: number,
  flags: readonly string[],
  referenceFlags?: readonly string[],
): Measurement {
  const [ours, llvm] = bench.measure(bench.profkit("sample", "generate", ...flags, "--output=ours"), [
    "llvm-profgen-22",
    ...flags,
    "--output=llvm",
  ]);
  if (referenceFlags) run("llvm-profgen-22", [...referenceFlags, "--output=llvm"], { cwd: bench.scratch });
  checkSameProfiles(bench);
  bench.faster(label, ours, llvm, target);
  return ours;
}

function mebibytesOf(path: string): number {
  return Math.floor(statSync(path).size / MIB);
}

export async function suite(bench: Bench): Promise<void> {
  const app = join(await bench.workload("probes"), "app");
  const scripts = await bench.derived("samples-scripts", (folder) => buildScripts(folder, app));
  const recordings = await bench.derived("samples-recordings", (folder) => buildRecordings(folder, scripts, app));
  const binary = `--binary=${app}`;
  const generate = bench.profkit("sample", "generate", binary, "--output=ours");

  function fromScript(what: string, name: string, target: number, ...flags: string[]): Measurement {
    const script = join(scripts, `${name}.perfscript`);
    if (mebibytesOf(script) < LEAST_SCRIPT_MIB) throw new Error(`${script} has only ${mebibytesOf(script)} MiB`);
    const label = `${what}, ${mebibytesOf(script)} MiB of script, beside llvm-profgen-22`;
    return compare(bench, label, target, [binary, `--perfscript=${script}`, ...flags]);
  }

  function tenTimesThroughPipe(what: string, name: string, once: Measurement): void {
    const pipe = [
      "sh",
      "-c",
      'for i in $(seq 10); do cat "$0"; done | "$@"',
      join(scripts, `${name}.perfscript`),
    ] as const;
    const [long] = bench.measure([...pipe, ...generate, "--perfscript=-"]);
    bench.memoryWithin(`${what}, ten times as long through a pipe, beside once`, long, once, FLAT);
  }

  // llvm-profgen runs `perf script` itself. It misreads the stacks that perf 6.1 prints, so the script is the reference.
  function fromPerfData(what: string, name: string, ...flags: string[]): void {
    const data = join(recordings, `${name}.data`);
    const label = `${what}, ${mebibytesOf(data)} MiB of perf.data, beside perf script and llvm-profgen-22`;
    compare(
      bench,
      label,
      8,
      [binary, `--perfdata=${data}`, ...flags],
      [binary, `--perfscript=${join(scripts, `${name}.perfscript`)}`, ...flags],
    );
  }

  tenTimesThroughPipe("probes", "branches", fromScript("probes", "branches", 3));
  fromScript("probes with plain contexts", "stacks", 4, ...PLAIN_CONTEXTS);
  fromScript("lines", "branches", 3, LINES);
  tenTimesThroughPipe("probes, pre-inlined", "stacks", fromScript("probes, pre-inlined", "stacks", 3));
  fromScript("lines, pre-inlined", "stacks", 3, LINES);
  fromPerfData("lines", "branches", LINES);
  fromPerfData("probes, pre-inlined", "stacks");
  const [short, long] = bench.measure(
    [...generate, `--perfdata=${join(recordings, "short.data")}`],
    [...generate, `--perfdata=${join(recordings, "long.data")}`],
  );
  bench.memoryWithin("perf.data, ten times as long, beside once", long, short, FLAT);
}
