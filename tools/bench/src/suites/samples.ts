import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { run } from "@profkit/testing/programs";
import type { Bench } from "../bench.js";
import type { Measurement } from "../measure.js";
import { buildProfiles, buildScripts } from "./samples/traces.js";

const MIB = 2 ** 20;
const LEAST_SCRIPT_MIB = 200;
const FLAT = 1.2;
const PLAIN_CONTEXTS = [
  "csspgo-preinliner",
  "gen-cs-nested-profile",
  "csprof-merge-cold-context",
  "infer-missing-frames",
].map((option) => `--${option}=0`);

function checkSameProfiles(bench: Bench): void {
  const [ours, llvm] = ["ours", "llvm"].map((file) =>
    run("llvm-profdata-22", ["merge", "--sample", "--text", join(bench.scratch, file), "-o", "-"]),
  );
  if (ours !== llvm) throw new Error("the two tools wrote different profiles");
}

function generateWithBoth(bench: Bench, what: string, app: string, script: string, ...flags: string[]): Measurement {
  const mebibytes = Math.floor(statSync(script).size / MIB);
  if (mebibytes < LEAST_SCRIPT_MIB) throw new Error(`${script} has only ${mebibytes} MiB`);
  const common = [`--binary=${app}`, `--perfscript=${script}`, ...flags];
  const [ours, llvm] = bench.measure(bench.profkit("probes", "profile", ...common, "--output=ours"), [
    "llvm-profgen-22",
    ...common,
    "--output=llvm",
  ]);
  checkSameProfiles(bench);
  bench.faster(`${what}, ${mebibytes} MiB, beside llvm-profgen-22`, ours, llvm, 2);
  return ours;
}

function tenTimesThroughPipe(bench: Bench, what: string, app: string, script: string, once: Measurement): void {
  const profkit = bench.profkit("probes", "profile", `--binary=${app}`, "--perfscript=-", "--output=ours");
  const [long] = bench.measure(["sh", "-c", 'for i in $(seq 10); do cat "$0"; done | "$@"', script, ...profkit]);
  bench.memoryWithin(`${what}, ten times as long through a pipe, beside once`, long, once, FLAT);
}

function mergeWithBoth(bench: Bench, folder: string, format: string): void {
  const inputs = readdirSync(join(folder, format)).map((name) => join(folder, format, name));
  const common = ["merge", "--sample", "--extbinary", ...inputs, "-o"];
  const [ours, llvm] = bench.measure(bench.profkit(...common, "ours"), ["llvm-profdata-22", ...common, "llvm"]);
  checkSameProfiles(bench);
  bench.faster(`merging ${inputs.length} ${format} profiles, beside llvm-profdata-22`, ours, llvm, 1);
}

export async function suite(bench: Bench): Promise<void> {
  const app = join(await bench.workload("probes"), "app");
  const scripts = await bench.derived("samples-scripts", (folder) => buildScripts(folder, app));
  const [branches, stacks] = ["branches", "stacks"].map((name) => join(scripts, `${name}.perfscript`));
  const profiles = await bench.derived("samples-profiles", (folder) => buildProfiles(folder, app, branches));
  for (const [what, script, ...flags] of [
    ["branch records", branches],
    ["branch records with stacks", stacks, ...PLAIN_CONTEXTS],
  ]) {
    tenTimesThroughPipe(bench, what, app, script, generateWithBoth(bench, what, app, script, ...flags));
  }
  for (const format of ["extbinary", "text"]) mergeWithBoth(bench, profiles, format);
}
