import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { lacks, PROPERTY_RUNS, run } from "@profkit/testing";
import { attempt, fixture, PROFKIT, profkit } from "@profkit/testing/cli";
import { A, asText, B, folderWith, MERGED_TEXT, refusal } from "@profkit/testing/merge-inputs";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const [a, b] = [readFileSync(A), readFileSync(B)];
const WATCH = ["merge", "--watch", "runs", "-o", "out"];
const DELETING = [...WATCH, "--delete"];

function start(args, cwd) {
  const child = spawn(process.execPath, [PROFKIT, ...args], { cwd, stdio: "ignore" });
  const exit = once(child, "exit");
  onTestFinished(() => child.kill("SIGKILL"));
  return {
    async end(signal) {
      child.kill(signal);
      return (await exit)[0];
    },
  };
}

const untilExists = (path) => vi.waitUntil(() => existsSync(path), { timeout: 60_000, interval: 5 });
const filesIn = (folder) => readdirSync(folder).filter((name) => !name.startsWith(".profkit-"));

describe("with a command", () => {
  test("ends with it, and passes its status on", () => {
    const cwd = folderWith();
    const { status } = attempt([...DELETING, "--", "sh", "-c", `cp "${A}" "${B}" runs; exit 3`], { cwd });
    expect([status, asText(["out"], { cwd }), readdirSync(join(cwd, "runs"))]).toEqual([3, MERGED_TEXT, []]);
  });

  test("a signal is passed to it", async () => {
    const cwd = folderWith({ "runs/a": a });
    const watcher = start([...WATCH, "--", "sleep", "100"], cwd);
    await untilExists(join(cwd, "out"));
    expect(await watcher.end("SIGTERM")).toBe(143);
  });

  test("it is not started if the output cannot be written", () => {
    const args = [...WATCH, "-o", "absent/out", "--", "echo", "started"];
    expect(attempt(args, { cwd: folderWith() })).toMatchObject({ status: 1, stdout: "" });
  });

  test("it writes into the folder, with no %m if several modules may hold only counters", () => {
    const pattern = (...args) =>
      attempt([...WATCH, ...args, "--", "printenv", "LLVM_PROFILE_FILE"], { cwd: folderWith() }).stdout;
    expect(pattern()).toMatch(/^\/.*\/runs\/\.profkit-started\/%p\/\.\.\/\.\.\/%p-%m\.profraw\n/);
    expect(pattern("--debug-info", fixture("instrprof-correlate", "llvm22-debug-info/prog"))).toContain("%p-%m");
    expect(pattern("--correlate=binary")).toMatch(/\/runs\/%p\.profraw\n/);
  });

  test("one that cannot start gives 127", () => {
    expect(attempt([...WATCH, "--", "no-such-program"], { cwd: folderWith() }).status).toBe(127);
  });

  test.each([
    [WATCH, 2],
    [DELETING, 1],
  ])("running %j again counts nothing twice", (args, filesLeft) => {
    const cwd = folderWith({ "runs/a": a });
    profkit([...args, "--", "true"], { cwd });
    writeFileSync(join(cwd, "runs/b"), b);
    writeFileSync(join(cwd, "runs/cut"), b.subarray(0, 200));
    const { status, stderr } = attempt([...args, "--", "true"], { cwd });
    expect([status, stderr]).toEqual([1, expect.stringContaining("out is incomplete")]);
    expect(asText(["out"], { cwd })).toBe(MERGED_TEXT);
    expect(filesIn(join(cwd, "runs")).filter((name) => name !== "a")).toHaveLength(filesLeft);
  });
});

describe("with no command", () => {
  test("a file that is half written, or still open, is left alone until it is finished", async () => {
    const cwd = folderWith({ "runs/half": a.subarray(0, 300), "runs/open": b, "runs/whole": a });
    const descriptor = openSync(join(cwd, "runs/open"), "a");
    const watcher = start(DELETING, cwd);
    await untilExists(join(cwd, "out"));
    expect(filesIn(join(cwd, "runs"))).toEqual(["half", "open"]);
    appendFileSync(join(cwd, "runs/half"), a.subarray(300));
    closeSync(descriptor);
    await vi.waitUntil(() => filesIn(join(cwd, "runs")).length === 0, { timeout: 60_000 });
    expect(await watcher.end("SIGINT")).toBe(0);
    expect(asText(["out"], { cwd })).toBe(asText([A, A, B]));
  });

  test("without --delete, a file that changes counts as it ends up", async () => {
    const cwd = folderWith({ "runs/pool": a });
    const watcher = start(WATCH, cwd);
    await untilExists(join(cwd, "out"));
    appendFileSync(join(cwd, "runs/pool"), b);
    expect([await watcher.end("SIGTERM"), asText(["out"], { cwd })]).toEqual([0, MERGED_TEXT]);
  });

  test("a second watch, or a plain merge, of the folder is refused", async () => {
    const cwd = folderWith({ "runs/a": a });
    const watcher = start(DELETING, cwd);
    await untilExists(join(cwd, "out"));
    expect(attempt([...DELETING, "--", "true"], { cwd }).stderr).toContain("already watching");
    await watcher.end("SIGKILL");
    expect(refusal(["runs"], { cwd })).toContain("was killed");
  });
});

/** Runs a watch once for each of its file system `calls` on a path with `prefix`, doing `action` just before that one. */
function* interruptedWatches(files, calls, prefix, action) {
  const hook = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
    let left = +process.env.STEP;
    for (const name of ${JSON.stringify(calls)}) {
      const real = fs[name];
      fs[name] = (path, ...rest) => {
        if (String(path).startsWith("${prefix}") && left-- === 0) { fs.writeSync(1, "interrupted"); ${action}; }
        return real(path, ...rest);
      };
    }
    syncBuiltinESMExports();`;
  for (let step = 0; ; step++) {
    const cwd = folderWith({ ...files, "hook.mjs": hook });
    const env = { ...process.env, NODE_OPTIONS: "--import=./hook.mjs", STEP: `${step}` };
    const result = attempt([...DELETING, "--", "true"], { cwd, env });
    if (result.stdout !== "interrupted") return;
    yield { cwd, ...result };
  }
}

describe("between any two steps", () => {
  const KILL = 'process.kill(process.pid, "SIGKILL")';
  const LOOKS = ["statSync", "readdirSync", "renameSync"];

  test("a kill loses and repeats nothing", () => {
    const expected = asText([A, A, B]);
    const files = { "runs/a": a, "runs/b": b, out: a };
    const watches = [...interruptedWatches(files, ["renameSync", "rmSync"], "", KILL)];
    expect(watches.length).toBeGreaterThan(7);
    for (const { cwd } of watches) {
      profkit([...DELETING, "--", "true"], { cwd });
      expect([asText(["out"], { cwd }), readdirSync(cwd)]).toEqual([expected, ["hook.mjs", "out", "runs"]]);
    }
  });

  const killedBeforeDeleting = (files) =>
    interruptedWatches(files, ["rmSync"], "runs/.profkit-watch/claimed", KILL).next().value.cwd;

  test("a restart may reach the folder by another path", () => {
    const cwd = killedBeforeDeleting({ "runs/a": a, "deep/down/b": b });
    symlinkSync("../../runs", join(cwd, "deep/down/link"));
    profkit(["merge", "--watch", "deep/down/link", "--delete", "-o", "out", "--", "true"], { cwd });
    expect(asText(["out"], { cwd })).toBe(asText([A]));
  });

  test("a restart does not guess whether an output that has changed since holds its files", () => {
    const cwd = killedBeforeDeleting({ "runs/a": a });
    profkit(["merge", "out", B, "-o", "out"], { cwd });
    expect(attempt([...DELETING, "--", "true"], { cwd }).stderr).toContain("has changed since");
    expect(asText(["out"], { cwd })).toBe(MERGED_TEXT);
  });

  test("a folder below may be removed", () => {
    const files = { "runs/a": a, "runs/b": b, "runs/scratch/.x.profkit-partial": "" };
    const watches = [
      ...interruptedWatches(files, LOOKS, "runs/scratch", 'fs.rmSync("runs/scratch", { recursive: true })'),
    ];
    expect(watches.length).toBeGreaterThan(3);
    for (const { cwd, stderr } of watches) expect([stderr, asText(["out"], { cwd })]).toEqual(["", MERGED_TEXT]);
  });

  test("a file that is renamed as it is claimed stays for the next look", () => {
    const files = { "runs/a": a, "runs/b": b };
    const [{ cwd, stderr }] = interruptedWatches(files, ["renameSync"], "runs/a", 'real("runs/a", "runs/c")');
    profkit([...DELETING, "--", "true"], { cwd });
    expect([stderr, asText(["out"], { cwd })]).toEqual(["", MERGED_TEXT]);
  });

  test("the removal of the watched folder is an error that names it, unless its counts were saved", () => {
    const removal = 'fs.rmSync("runs", { recursive: true })';
    const watches = [...interruptedWatches({ "runs/a": a }, LOOKS, "runs", removal)];
    expect(watches.length).toBeGreaterThan(10);
    for (const { cwd, status, stderr } of watches) {
      if (status === 0) expect(asText(["out"], { cwd })).toBe(asText([A]));
      else expect(stderr).toMatch(/^error: \S*runs/m);
    }
  });
});

describe.skipIf(lacks("clang-22"))("a real program", () => {
  const SOURCE = fileURLToPath(new URL("../../../tools/fixtures/programs/instrprof/ledger.c", import.meta.url));

  /** Runs the program with each of `first` to `last` as its argument, eight at a time. */
  function runMany(cwd, first, last, pattern) {
    const script = `seq ${first} ${last} | xargs -P 8 -I N sh -c 'LLVM_PROFILE_FILE=${pattern} ./program N'`;
    return once(spawn("sh", ["-c", script], { cwd, stdio: "inherit" }), "exit");
  }

  test.each([
    ["a file each", "N.profraw"],
    ["a %m pool", "%9m.profraw"],
  ])("run 1,000 times into %s, while the merger is killed at random, equals a plain merge", async (_, pattern) => {
    const cwd = folderWith();
    // With PIE, the runtime itself loses call targets as it adds a run to a pool.
    run("clang-22", ["-O1", "-no-pie", "-fprofile-generate", SOURCE, "-o", "program"], { cwd });
    await runMany(cwd, 1, 1000, "plain/N.profraw");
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
    expect(asText(["out"], { cwd })).toBe(asText(["plain"], { cwd }));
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

describe("--delete takes no risks", () => {
  const ending = (cwd, ...args) => attempt([...DELETING, ...args, "--", "true"], { cwd });

  async function killedAfterTwoSaves() {
    const cwd = folderWith({ "runs/a": a });
    const watcher = start(DELETING, cwd);
    await untilExists(join(cwd, "out"));
    writeFileSync(join(cwd, "runs/b"), b);
    await vi.waitUntil(() => asText(["out"], { cwd }) === MERGED_TEXT, { timeout: 60_000 });
    await watcher.end("SIGKILL");
    return cwd;
  }

  test("a restart needs the same output, and does not count what went with a removed one", async () => {
    const cwd = await killedAfterTwoSaves();
    expect(ending(cwd, "-o", "other")).toMatchObject({ status: 1, stderr: expect.stringContaining("that -o") });
    rmSync(join(cwd, "out"));
    rmSync(join(cwd, "runs/.profkit-watch/claimed"), { recursive: true });
    writeFileSync(join(cwd, "runs/c"), a);
    expect(ending(cwd, "--expect-inputs=2")).toMatchObject({ status: 1, stderr: expect.stringContaining("is gone") });
  });

  test("it does not follow a link out of the folder", () => {
    const cwd = folderWith({ "runs/a": a, "keep/b": b });
    symlinkSync("../keep", join(cwd, "runs/link"));
    expect(ending(cwd).stderr).toContain("runs/link: a link");
    expect([readdirSync(join(cwd, "keep")), readdirSync(join(cwd, "runs"))]).toEqual([["b"], ["a", "link"]]);
  });

  test("it refuses a link to a file before it moves anything", () => {
    const cwd = folderWith({ "runs/a": a, b });
    symlinkSync("../b", join(cwd, "runs/link"));
    expect(ending(cwd).stderr).toContain("runs/link: a link");
    expect(readdirSync(join(cwd, "runs"))).toEqual(["a", "link"]);
  });

  test("one output takes one watch at a time, and is left alone if something else writes it", async () => {
    const cwd = folderWith({ "runs/a": a, "others/b": b });
    const watcher = start([...DELETING, "--report=report"], cwd);
    await untilExists(join(cwd, "out"));
    expect(ending(cwd, "--watch=others").stderr).toContain("already adding to out");
    expect(readdirSync(join(cwd, "others"))).toEqual(["b"]);
    profkit(["merge", A, B, "-o", "out"], { cwd });
    writeFileSync(join(cwd, "runs/c"), a);
    // With no signal, it ends at its next save.
    expect([await watcher.end(0), asText(["out"], { cwd })]).toEqual([1, MERGED_TEXT]);
    expect(readdirSync(cwd)).toEqual(["others", "out", "report", "runs"]);
    expect(JSON.parse(readFileSync(join(cwd, "report"))).succeeded).toBe(false);
    profkit([...DELETING, "--expect-inputs=2", "--", "true"], { cwd });
    expect(asText(["out"], { cwd })).toBe(asText([A, A, B]));
  });

  test("an output that is removed after the last save is written again, and one that is replaced is an error", () => {
    const afterSave = (action) => {
      const cwd = folderWith({ "runs/a": a });
      const script = `until [ -e out ]; do sleep 0.05; done; ${action}`;
      return [attempt([...DELETING, "--", "sh", "-c", script], { cwd }).status, asText(["out"], { cwd })];
    };
    expect(afterSave("rm out")).toEqual([0, asText([A])]);
    expect(afterSave(`cp "${B}" out`)).toEqual([1, asText([B])]);
  });

  test("it refuses filters, leaves no state if it cannot start, and says when nothing came", () => {
    const cwd = folderWith({ "runs/a": a });
    expect([ending(cwd, "--function=main").status, ending(cwd, "-o", "absent/out").status]).toEqual([1, 1]);
    expect(ending(cwd, "--match", A).stderr).toContain("match the result afterwards");
    expect(readdirSync(join(cwd, "runs"))).toEqual(["a"]);
    expect(ending(cwd).stderr).toBe("");
    expect(ending(cwd).stderr).toContain("no profile came from runs");
  });

  test("it says so if the command removes its state", () => {
    const { stderr } = attempt([...DELETING, "--", "rm", "-r", "runs"], { cwd: folderWith() });
    expect(stderr).toContain("was removed while");
  });
});

test("a watch can come from a response file", () => {
  const cwd = folderWith({ "runs/a": a, words: `${WATCH.join(" ")} -- true` });
  profkit(["@words"], { cwd, ownProcess: true });
  expect(existsSync(join(cwd, "out"))).toBe(true);
});
