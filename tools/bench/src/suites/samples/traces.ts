// Few machines that run benchmarks have branch-record hardware, so the records come from single-stepping the program.
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openElf } from "@profkit/elf-sections";
import { openProfiledBinary, PerfScriptReader, writeSampleProfile } from "@profkit/sample-profile";
import { decodeX86 } from "@profkit/sample-profile/node";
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

/** Writes `extbinary/N` and `text/N`: profiles of random samples of one script, as the machines of a fleet give. */
export function buildProfiles(folder: string, app: string, script: string): void {
  const binary = openProfiledBinary(openElf(readFileSync(app)), { x86Decoder: decodeX86 });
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
