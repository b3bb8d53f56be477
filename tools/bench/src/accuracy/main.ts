// Compares the profiles that `probes profile` estimates from plain samples with exact counts.
// usage: pnpm --filter @profkit/bench accuracy [--workloads DIR]
// It needs linux-perf, valgrind, clang-22, llvm-22, lld-22, googletest, libstb-dev and zlib1g-dev.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { openElf } from "@profkit/elf-sections";
import { openProfiledBinary, PerfScriptReader } from "@profkit/sample-profile";
import { run } from "@profkit/testing/programs";
import type { CommandLine } from "../measure.js";
import { buildOnce, WORKLOADS } from "../workloads.js";
import { exactProfile } from "./exact-counts.js";
import { score } from "./scores.js";

const SAMPLES_A_SECOND = 10_000;
const SECONDS = 12;
/** One recording is thinned to every nth sample, to show what a shorter one gives. */
const THINNINGS = [50, 1];
const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const { values } = parseArgs({ options: { workloads: { type: "string", default: here("../../../../.workloads") } } });
const scratch = mkdtempSync(join(tmpdir(), "profkit-accuracy-"));

async function compiled(name: string, source: string): Promise<string> {
  const flags = ["-O2", "-g", "-w", "-fpseudo-probe-for-profiling", "-fuse-ld=lld"];
  const folder = await buildOnce(resolve(values.workloads, `accuracy-${name}`), (into) => {
    run("clang-22", [...flags, source, "-lm", "-o", join(into, "app")]);
  });
  return join(folder, "app");
}

/** The lines of the script of a command that is run over and over. */
function record(command: CommandLine): string[] {
  const repeat = ["bash", "-c", `while ((SECONDS < ${SECONDS})); do "$@" >/dev/null || exit; done`, "bash", ...command];
  run("perf", ["record", "-e", "cpu-clock:u", "-F", `${SAMPLES_A_SECOND}`, "-o", "perf.data", ...repeat], {
    cwd: scratch,
  });
  return run("perf", ["script", "-i", "perf.data", "-F", "pid,ip", "--show-mmap-events"], { cwd: scratch }).split(/^/m);
}

function measure(label: string, command: CommandLine): void {
  const exact = exactProfile(command, scratch);
  const lines = record(command);
  const binary = openProfiledBinary(openElf(readFileSync(command[0])));
  for (const nth of THINNINGS) {
    const reader = new PerfScriptReader(binary, { names: ["app"] });
    reader.push(Buffer.from(lines.filter((line, index) => index % nth === 0 || line.includes("PERF_RECORD")).join("")));
    const { profile, usage } = reader.finish();
    const scores = Object.values(score(profile, exact)).map((share) => `${(100 * share).toFixed(1)}%`);
    console.log(`| ${[label, usage.used.toLocaleString("en"), ...scores].join(" | ")} |`);
  }
}

try {
  console.log(`${cpus()[0]?.model}, ${run("perf", ["--version"])}`);
  console.log("| Program | Samples | Overlap | Overlap in a function | Within 2x | Taken for cold |");
  console.log("|---|--:|--:|--:|--:|--:|");
  measure("stb's image codecs", [await compiled("codecs", here("codecs.c"))]);
  measure("zlib's `enough`", [
    await compiled("enough", "/usr/share/doc/zlib1g-dev/examples/enough.c"),
    "150",
    "9",
    "15",
  ]);
  const tests = join(await buildOnce(resolve(values.workloads, "probes"), WORKLOADS.probes), "app");
  measure("GoogleMock's tests", [tests, "--gtest_filter=-*Death*", "--gtest_brief=1", "--gtest_repeat=50"]);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
