import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { lacks, PROPERTY_RUNS, run } from "@profkit/testing";
import { attempt, profkit } from "@profkit/testing/cli";
import { asText, folderWith } from "@profkit/testing/merge-inputs";
import fc from "fast-check";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { DELETING, start } from "./watching.js";

describe.skipIf(lacks("clang-22"))("a real program", () => {
  const SOURCE = fileURLToPath(new URL("../../fixtures/programs/instrprof/ledger.c", import.meta.url));

  /** Runs the program with each of `first` to `last` as its argument, eight at a time. */
  function runMany(cwd, first, last, pattern) {
    const script = `seq ${first} ${last} | xargs -P 8 -I N sh -c 'LLVM_PROFILE_FILE=${pattern} ./program N'`;
    return once(spawn("sh", ["-c", script], { cwd, stdio: "inherit" }), "exit");
  }

  const built = folderWith();
  beforeAll(async () => {
    // With PIE, the runtime itself loses call targets as it adds a run to a pool.
    run("clang-22", ["-O1", "-no-pie", "-fprofile-generate", SOURCE, "-o", "program"], { cwd: built });
    await runMany(built, 1, 1000, "plain/N.profraw");
  });

  test.each([
    ["a file each", "N.profraw"],
    ["a %m pool", "%9m.profraw"],
  ])("run 1,000 times into %s, while the merger is killed at random, equals a plain merge", async (_, pattern) => {
    const cwd = folderWith();
    copyFileSync(join(built, "program"), join(cwd, "program"));
    const output = () => existsSync(join(cwd, "out")) && readFileSync(join(cwd, "out"), "hex");
    const delays = fc.sample(fc.noBias(fc.integer({ min: 0, max: 600 })), { ...PROPERTY_RUNS, numRuns: 10 });
    // Chance decides only where a kill lands. Every other one waits for a save, however slow the machine.
    for (const [round, delay] of delays.entries()) {
      const before = output();
      const watcher = start(DELETING, cwd);
      const runs = runMany(cwd, 100 * round + 1, 100 * round + 100, `runs/${pattern}`);
      if (round % 2 === 0) await vi.waitUntil(() => output() !== before, { timeout: 60_000, interval: 5 });
      await setTimeout(round % 2 === 0 ? delay / 100 : delay);
      await Promise.all([watcher.end("SIGKILL"), runs]);
    }
    profkit([...DELETING, "--", "true"], { cwd });
    expect(readdirSync(join(cwd, "runs"))).toEqual([]);
    expect(asText(["out"], { cwd })).toBe(asText(["plain"], { cwd: built }));
  });

  test("in continuous mode is not counted while it runs", async () => {
    const source = "#include <stdio.h>\nint main() { while (getchar() != EOF) putchar('.'), fflush(stdout); }";
    const cwd = folderWith({ "wait.c": source, "runs/other": "" });
    run("clang-22", ["-fprofile-instr-generate", "-fprofile-continuous", "wait.c", "-o", "program"], { cwd });
    const program = spawn("./program", { cwd, env: { LLVM_PROFILE_FILE: "runs/%clive.profraw" } });
    program.stdin.write("x");
    await once(program.stdout, "data");
    expect(attempt([...DELETING, "--", "true"], { cwd }).stderr).toMatch(/still has open.*\n.*live\.profraw/);
    program.stdin.end("xx");
    await once(program, "exit");
    profkit([...DELETING, "--", "true"], { cwd });
    expect(asText(["out"], { cwd })).toContain("Values:\n1\n3\n");
  });
});
