import { cpSync } from "node:fs";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";

const PROGRAMS = new URL("../../fixtures/programs/instrprof", import.meta.url);
const RUNS = ["40.profraw", "16.profraw"];
const FRONT_END = ["-O2", "-fprofile-instr-generate", "-fcoverage-mapping"];

/** Builds and runs a program, and merges its runs into `ours`, with no version named. */
function train(release, source, flags) {
  const cwd = scratchFolder();
  cpSync(PROGRAMS, cwd, { recursive: true });
  run(`clang-${release}`, [source, ...flags, "-o", "program"], { cwd });
  for (const file of RUNS) run("./program", [file.slice(0, 2)], { cwd, env: { LLVM_PROFILE_FILE: file } });
  expect(profkit(["merge", ...RUNS, "-o", "ours"], { cwd }).stderr).toBe("");
  return cwd;
}

function compileWith(release, cwd, flag) {
  const strict = ["-Werror", "-Wprofile-instr-missing", "-Wprofile-instr-out-of-date", "-Wbackend-plugin"];
  return run(`clang-${release}`, ["-O2", "ledger.c", flag, ...strict, "-S", "-emit-llvm", "-o", "-"], { cwd });
}

for (const release of [14, 16, 19, 22]) {
  describe.skipIf(lacks(`clang-${release}`, `llvm-profdata-${release}`))(`release ${release}`, () => {
    const mergeWithLlvm = (cwd) => run(`llvm-profdata-${release}`, ["merge", ...RUNS, "-o", "theirs"], { cwd });

    test.each([
      ["-fprofile-use", ["-O2", "-fprofile-generate"]],
      ["-fprofile-instr-use", FRONT_END],
    ])("clang %s compiles the same IR from our profile as from its own tool's", (use, flags) => {
      const cwd = train(release, "ledger.c", flags);
      mergeWithLlvm(cwd);
      const ours = compileWith(release, cwd, `${use}=ours`);
      expect(ours).toMatch(/"function_entry_count", i64 5[67]/);
      expect(ours).toBe(compileWith(release, cwd, `${use}=theirs`));
    });

    test("llvm-cov gives the same report", () => {
      const cwd = train(release, "gate.c", release >= 19 ? [...FRONT_END, "-fcoverage-mcdc"] : FRONT_END);
      mergeWithLlvm(cwd);
      const [ours, theirs] = ["ours", "theirs"].map((profile) =>
        run(`llvm-cov-${release}`, ["export", "program", `-instr-profile=${profile}`], { cwd }),
      );
      expect(JSON.parse(ours).data[0].totals.functions.covered).toBe(3);
      expect(ours).toBe(theirs);
    });
  });
}

test.skipIf(lacks("clang-14", "clang-22"))("--llvm 22 makes clang 14's front-end profile fit clang 22", () => {
  const [older, newer] = [14, 22].map((release) => train(release, "ledger.c", FRONT_END));
  profkit(["merge", ...RUNS, "--llvm", "22", "-o", "ours"], { cwd: older });
  // The summaries differ, as clang 14 also counts libc's inline `atoi`.
  const weightsIn = (cwd) =>
    compileWith(22, cwd, "-fprofile-instr-use=ours").match(/"(branch_weights|function_entry_count)".*/g);
  expect(weightsIn(older).length).toBeGreaterThan(10);
  expect(weightsIn(older)).toEqual(weightsIn(newer));
});
