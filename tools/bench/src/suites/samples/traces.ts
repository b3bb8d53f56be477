// Few machines that run benchmarks have branch-record hardware, so the records come from single-stepping the program.
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openElf } from "@profkit/elf-sections";
import { openProfiledBinary, PerfScriptReader, writeSampleProfile } from "@profkit/sample-profile";
import { perfDataOfScript } from "@profkit/testing/perf-data";
import { run } from "@profkit/testing/programs";

const TRACER = fileURLToPath(new URL("../../../../fixtures/programs/samples/branch-tracer.c", import.meta.url));
const [RECORDS, PERIOD, SAMPLES] = [32, 3, 170_000];
const PROFILES = 200;
const SHARE_IN_EACH_PROFILE = 0.02;

/** Writes `stacks.perfscript`, and `branches.perfscript` with the same samples but no stacks. */
export function buildScripts(folder: string, app: string): void {
  const [tracer, script] = ["tracer", "stacks.perfscript"].map((name) => join(folder, name));
  run("clang-22", ["-O2", TRACER, "-o", tracer]);
  const [, main] = /<main> \(File Offset: 0x(\w+)\)/.exec(run("objdump", ["-F", "--disassemble=main", app])) ?? [];
  const tracing = [tracer, script, "stacks", `${RECORDS}`, `${PERIOD}`, `${SAMPLES}`, main];
  // Stepping is several times as fast when tracer and program share a processor.
  run("taskset", ["-c", "0", ...tracing, app, "--gtest_filter=-*Death*", "--gtest_brief=1"]);
  const flat = openSync(join(folder, "branches.perfscript"), "w");
  for (const line of linesOf(script)) if (line.length > 1 && !line.startsWith("\t")) writeSync(flat, line);
  closeSync(flat);
}

/** Writes each script as `NAME.data`, a tenth of the stacks as `short.data`, and that ten times over as `long.data`. */
export function buildRecordings(folder: string, scripts: string, app: string): void {
  const write = (name: string, script: Uint8Array): void =>
    writeFileSync(
      join(folder, `${name}.data`),
      perfDataOfScript(script, (path) => (path === "/app" ? app : path)),
    );
  write("branches", readFileSync(join(scripts, "branches.perfscript")));
  const stacks = readFileSync(join(scripts, "stacks.perfscript"));
  write("stacks", stacks);
  const tenth = stacks.subarray(0, stacks.indexOf("\n\n", Math.floor(stacks.length / 10)) + 1);
  write("short", tenth);
  write("long", Buffer.concat(Array(10).fill(tenth)));
}

/** Writes `extbinary/N` and `text/N`: profiles of random samples of one script, as the machines of a fleet give. */
export function buildProfiles(folder: string, app: string, script: string): void {
  const binary = openProfiledBinary(openElf(readFileSync(app)));
  const lines = linesOf(script);
  const mappings = lines.filter((line) => line.startsWith("PERF_RECORD"));
  let random = 1;
  for (let index = 0; index < PROFILES; index++) {
    const chosen = Array.from({ length: lines.length * SHARE_IN_EACH_PROFILE }, () => {
      random = (random * 48_271) % 0x7fff_ffff;
      return lines[random % lines.length];
    });
    const reader = new PerfScriptReader(binary, { names: ["app"] });
    reader.push(Buffer.from([...mappings, ...chosen].join("")));
    const { profile } = reader.finish();
    for (const format of ["extbinary", "text"] as const) {
      mkdirSync(join(folder, format), { recursive: true });
      writeFileSync(join(folder, format, `${index}`), writeSampleProfile(profile, { format }));
    }
  }
}

function linesOf(path: string): string[] {
  return readFileSync(path, "latin1").split(/^/m);
}
