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
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { A, asText, B, folderWith, MERGED_TEXT, refusal } from "@profkit/testing/merge-inputs";
import { describe, expect, test, vi } from "vitest";
import { a, b, DELETING, start, untilExists, WATCH } from "./watching.js";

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
