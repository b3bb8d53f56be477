// Neither step is profkit's: callgrind counts each instruction of the very binary, and llvm-profgen finds the probes.
import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSampleProfile, type SampleProfile } from "@profkit/sample-profile";
import { run } from "@profkit/testing/programs";
import type { CommandLine } from "../measure.js";

const CALLGRIND = [
  "--tool=callgrind",
  "--dump-instr=yes",
  "--dump-line=no",
  "--compress-pos=no",
  "--compress-strings=no",
  "--skip-plt=no",
];

/** How often each probe or line ran in one run of a command. It is also left in `scratch`, as `exact`. */
export function exactProfile([app, ...args]: CommandLine, scratch: string): SampleProfile {
  const [copy, counts, ranges, profile] = ["copy", "counts", "ranges", "exact"].map((name) => join(scratch, name));
  // valgrind 3.19 gives up on clang's DWARF 5.
  run("llvm-objcopy-22", ["--strip-debug", app, copy]);
  run("valgrind", [...CALLGRIND, `--callgrind-out-file=${counts}`, copy, ...args], { cwd: scratch });
  const executions = executionsByAddress(readFileSync(counts, "utf8"), realpathSync(copy));
  const lines = Array.from(executions, ([address, count]) => `${address}-${address}:${count}`);
  writeFileSync(ranges, [lines.length, ...lines, 0, ""].join("\n"));
  run("llvm-profgen-22", [`--binary=${app}`, `--unsymbolized-profile=${ranges}`, "--use-offset=0", "-o", profile]);
  return readSampleProfile(readFileSync(profile));
}

function executionsByAddress(callgrindOutput: string, object: string): Map<string, number> {
  const executions = new Map<string, number>();
  let [isInObject, previous] = [false, ""];
  for (const line of callgrindOutput.split("\n")) {
    if (line.startsWith("ob=")) isInObject = line === `ob=${object}`;
    const [, address, count] = /^0x(\w+) (\d+)$/.exec(line) ?? [];
    // The line after `calls=` has the cost of the callee.
    if (isInObject && address && !previous.startsWith("calls=")) {
      executions.set(address, (executions.get(address) ?? 0) + Number(count));
    }
    previous = line;
  }
  return executions;
}
