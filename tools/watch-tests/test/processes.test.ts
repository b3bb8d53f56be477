import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run } from "@profkit/testing";
import { attempt, PROFKIT, profkit } from "@profkit/testing/cli";
import { A, asText, B, folderWith } from "@profkit/testing/merge-inputs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { DELETING, WATCH } from "./watching.js";

const PROGRAM = `#include <signal.h>
#include <stdio.h>
#include <unistd.h>
int main(int argc, char **argv) {
  if (argc > 1 && argv[1][0] == 'c') raise(SIGKILL);
  if (argc > 1) fclose(fopen("started", "w")), sleep(2);
}`;

describe.for([14, 22])("a program of clang %d", (release) => {
  const missing = lacks(`clang-${release}`);
  const built = folderWith({ "program.c": PROGRAM });
  beforeAll(() => {
    if (!missing) run(`clang-${release}`, ["-fprofile-instr-generate", "program.c", "-o", "program"], { cwd: built });
  });

  function watch(args, script) {
    const cwd = folderWith();
    cpSync(join(built, "program"), join(cwd, "program"));
    const result = attempt([...args, "--max-skipped=0", "--report=report", "--", "sh", "-c", script], { cwd });
    const { counts } = JSON.parse(readFileSync(join(cwd, "report")));
    return { ...result, counts, left: readdirSync(join(cwd, "runs")) };
  }

  test.skipIf(missing).for([[WATCH], [DELETING]])("that crashes fails the gate of %j", ([args]) => {
    const sound = watch(args, "./program; sleep 0.6; ./program");
    expect(sound).toMatchObject({ status: 0, stderr: "", counts: { merged: 2, empty: 0 } });
    expect(sound.left).toEqual(args === WATCH ? Array(2).fill(expect.stringMatching(/^\d+-\w+\.profraw$/)) : []);
    const crashed = watch(args, "./program; ./program crash; true");
    expect(crashed).toMatchObject({ status: 1, counts: { merged: 1, empty: 1 } });
    expect(crashed.stderr).toContain("1 process ended with no profile");
  });

  test.skipIf(missing)("that outlives the command is waited for", () => {
    const script = "./program slow >/dev/null 2>&1 & until [ -e started ]; do sleep 0.02; done";
    expect(watch(DELETING, script)).toMatchObject({ status: 0, stderr: "", counts: { merged: 1 } });
  });
});

test.skipIf(process.platform !== "linux")("any other process that outlives the command is named", () => {
  const cwd = folderWith({ "runs/a": readFileSync(A) });
  const { stdout, stderr } = profkit([...WATCH, "--", "sh", "-c", "sleep 100 >/dev/null 2>&1 & echo $!"], { cwd });
  process.kill(Number(stdout));
  expect(stderr).toContain("1 process outlived the command");
  expect(stderr).toContain(`sleep (pid ${Number(stdout)})`);
});

// A terminal sends Ctrl-C to the whole process group.
test.skipIf(process.platform === "win32").for([
  ["the process group", -1],
  ["profkit alone", 1],
])("a signal to %s reaches the command once", async ([, sign]) => {
  const runner = `const fs = require("node:fs");
    setInterval(() => {}, 1000);
    process.on("SIGINT", () => { fs.appendFileSync("signals", "x"); setTimeout(process.exit, 1000); });
    fs.writeFileSync("ready", "");`;
  const cwd = folderWith({ "runs/a": readFileSync(A) });
  const args = [PROFKIT, ...WATCH, "--", process.execPath, "-e", runner];
  const watcher = spawn(process.execPath, args, { cwd, detached: true, stdio: "ignore" });
  const exit = once(watcher, "exit");
  await vi.waitUntil(() => ["ready", "out"].every((name) => existsSync(join(cwd, name))), { timeout: 60_000 });
  process.kill(sign * watcher.pid, "SIGINT");
  expect([(await exit)[0], readFileSync(join(cwd, "signals"), "utf8")]).toEqual([0, "x"]);
});

test("the status line gives the files merged and the bytes freed", () => {
  const [a, b] = [readFileSync(A), readFileSync(B)];
  const { stderr } = profkit([...DELETING, "--verbose", "--", "true"], {
    cwd: folderWith({ "runs/a": a, "runs/b": b }),
  });
  expect(stderr).toContain(`profkit: 2 files merged, ${((a.length + b.length) / 1024).toFixed(1)} KiB freed\n`);
});

test.for(["before-saving", "before-deleting"])("a journal of format 1, left by a kill %s, resumes", (state) => {
  const cwd = folderWith();
  cpSync(join(import.meta.dirname, "fixtures", state), cwd, { recursive: true });
  profkit([...DELETING, "--expect-inputs=2", "--", "true"], { cwd });
  expect([asText(["out"], { cwd }), readdirSync(join(cwd, "runs"))]).toEqual([asText([A, A, B]), []]);
});
