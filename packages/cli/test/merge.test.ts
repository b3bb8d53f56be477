import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { attempt, PROFKIT, profkit } from "@profkit/testing/cli";
import { A, asText, B, counters, folderWith, MERGED_TEXT, refusal } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";

const namesIn = (text) => [...text.matchAll(/^(.+)\n# Func Hash/gm)].map(([, name]) => name);
const versionOf = (args) => profkit(["merge", ...args]).bytes.readUInt32LE(8);

describe("LLVM's spellings", () => {
  test.each([
    [["-text", A, B, "-output=-"]],
    [
      ["--text=true", "-o", "ignored", A, "-o=-", B],
      "warning: --output is given more than once, and only the last counts\n",
    ],
    [["-text=1", "-sparse", "-sparse=false", "-j=1", "--instr", A, B]],
    [["-text", "-num-threads", "0", "-failure-mode", "all", "--", A, B]],
    [["@options", `-weighted-input=1,${B}`]],
  ])("%j", (args, stderr = "") => {
    const cwd = folderWith({
      options: "\ufeff--text\r\n@nested\r\n",
      nested: '"with space"',
      "with space": readFileSync(A),
    });
    expect(profkit(["merge", ...args], { cwd })).toMatchObject({ stdout: MERGED_TEXT, stderr });
  });

  test.each([
    [["--gcc"], "--gcc is not supported"],
    [["-no-such-flag"], "--no-such-flag"],
    [["-sparse=maybe"], "true or false"],
    [["--llvm", "12"], "13 to 23"],
    [["--sample", "--sparse"], "--sparse does not apply"],
    [["--use-md5"], "--use-md5 needs --sample"],
    [["--weighted-input=0,x"], "weight of 1 or more"],
    [["--delete"], "needs --watch"],
    [["@loop"], "nest more than"],
  ])("%j is refused by name", (args, message) => {
    expect(refusal([A, ...args], { cwd: folderWith({ loop: "@loop" }) })).toContain(message);
  });

  test("usage errors of other commands exit with 2", () => {
    expect([attempt(["frobnicate"]).status, attempt(["inspect", "--frobnicate"]).status]).toEqual([2, 2]);
  });

  test("PROFKIT_MERGE_FLAGS wins over the caller's flags", () => {
    const env = { ...process.env, PROFKIT_MERGE_FLAGS: "--failure-mode=all --text" };
    const cwd = folderWith({ junk: "\0" });
    expect(profkit(["merge", "-failure-mode=any", A, "junk", B], { env, cwd }).stdout).toBe(MERGED_TEXT);
  });
});

describe("inputs", () => {
  test("folders are read to any depth, and a link cannot make a circle", () => {
    const folder = folderWith({ "x/a": readFileSync(A) });
    symlinkSync(B, join(folder, "b"));
    symlinkSync(folder, join(folder, "x/again"));
    expect(asText([folder])).toBe(MERGED_TEXT);
  });

  test("a weight counts a file that many times", () => {
    expect(asText([`--weighted-input=3,${B}`, "-f", "-"], { input: `2,${A}` })).toBe(asText([A, A, B, B, B]));
  });

  test("a list is read as people save it", () => {
    const list = "\ufeff# runs\r\n\r\n 2026,été.profraw \r\n \r\n#b\r\n";
    const cwd = folderWith({ list, "2026,été.profraw": readFileSync(A), "#b": readFileSync(B) });
    expect(asText(["-f", "list"], { cwd })).toBe(MERGED_TEXT);
  });

  test.each([
    [{ list: Buffer.from("\ufeffa", "utf16le") }, "UTF-16"],
    [{ list: "a\n1.5,a", a: "" }, "line 2: a weight"],
    [{ list: "2,a", a: "", "2,a": "" }, "both a file and a weight"],
    [{ list: "absent" }, "absent: no such file"],
  ])("a bad list names its cause: %#", (files, message) => {
    expect(refusal(["-f", "list"], { cwd: folderWith(files) })).toContain(message);
  });
});

describe("output", () => {
  test("has the version asked for, or one that the inputs' toolchain reads", () => {
    const versions = [[], ["--llvm=14"], ["--llvm=23"], ["--write-prev-version"]].map((flags) =>
      versionOf([A, ...flags]),
    );
    expect(versions).toEqual([12, 7, 14, 11]);
  });

  test("says what a conversion drops", () => {
    expect(profkit(["merge", counters("llvm22-mcdc/a.profraw"), "--llvm=17"]).stderr).toMatch(/^warning: the MC\/DC/);
  });

  test("is filtered after renaming", () => {
    const cwd = folderWith({ names: "\ufeff# merged\r\ndebit  credit\r\n" });
    const text = asText([A, B, "-r", "names", "--function=it$", "--no-function=^au"], { cwd });
    expect([namesIn(text), text.includes("\n49\n")]).toEqual([["credit"], true]);
  });

  test("--sparse leaves out what never ran", () => {
    expect(namesIn(asText([A, B, "--sparse"]))).toEqual(namesIn(MERGED_TEXT).filter((name) => name !== "audit"));
  });

  test("names vtables only with --keep-vtable-symbols", () => {
    const throughIndexed = (...flags) =>
      profkit(["merge", "--text", "-"], {
        input: profkit(["merge", counters("llvm22-vtable/a.profraw"), ...flags]).bytes,
      });
    expect(throughIndexed("--keep-vtable-symbols").stdout).toContain("_ZTV4Dime:30");
    expect(throughIndexed().stderr).toContain("have a hash but no name");
  });

  test("obeys the temporal options", () => {
    const runs = Array(3).fill(counters("llvm22-temporal/a.profraw"));
    const text = asText([
      ...runs,
      "--temporal-profile-trace-reservoir-size=1",
      "--temporal-profile-max-trace-length=2",
    ]);
    expect(text).toContain("Traces:\n1\n# Temporal Profile Trace Stream Size:\n3\n# Weight:\n1\nmain,rule_for,\n");
  });
});

describe("with enough inputs for worker threads", () => {
  const clash = MERGED_TEXT.replace(/(\ncredit\n.*\n.*\n.*\n)1\n(.*\n)/, "$12\n$21\n");

  // Says, as the main thread ends, how many files it opened: those that a worker added are not among them.
  const COUNT_OPENS = `
    const fs = require("node:fs");
    const { openSync } = fs;
    let opens = 0;
    fs.openSync = (...args) => (opens++, openSync(...args));
    if (require("node:worker_threads").isMainThread) process.on("exit", () => fs.writeFileSync("opens", \`\${opens}\`));`;

  // The inputs named here are the last of three shares. One that depends on the order is added again by the main thread.
  test.each([
    ["plain runs", 1, [A, B, counters("llvm19-ir/a.profraw")]],
    ["damage and an empty file", 1, ["cut", "empty"]],
    ["a mismatch", 2, ["clash"]],
    ["traces", 2, [counters("llvm22-temporal/a.profraw")]],
  ])("%s give the same bytes and report on any number, with %i of 3 shares on the main thread", (_, shares, later) => {
    const list = [...Array(4200).fill(A), ...Array(2100).fill(later).flat().slice(0, 2100)].join("\n");
    const cwd = folderWith({ list, cut: readFileSync(A).subarray(0, 200), empty: "", clash, "count.cjs": COUNT_OPENS });
    const options = { cwd, env: { ...process.env, NODE_OPTIONS: "--require ./count.cjs" }, ownProcess: true };
    const [one, three] = ["1", "3"].map((threads) => ({
      ...profkit(["merge", "-f", "list", "-j", threads, "--failure-mode=all", "--report=report"], options),
      report: readFileSync(join(cwd, "report"), "utf8"),
    }));
    expect(three).toEqual(one);
    expect(Math.floor(readFileSync(join(cwd, "opens"), "utf8") / 2100)).toBe(shares);
  });
});

test("a link's name settles a guess of the inputs' release, and converts nothing", () => {
  // clang 22 clears the top four bits of a hash. In one of clang 19's, they are clear one time in 16.
  const cwd = folderWith({ guessed: "main\n1152921504606846975\n1\n1\n", long: "main\n18446744073709551615\n1\n1\n" });
  const mergeAs = (name, input) => {
    symlinkSync(PROFKIT, join(cwd, name));
    const { stdout, stderr } = spawnSync(process.execPath, [name, "merge", input], { cwd });
    return { version: stdout[8], stderr: `${stderr}`, bytes: stdout };
  };
  expect(mergeAs("llvm-profdata", "guessed")).toMatchObject({
    version: 13,
    stderr: expect.stringContaining("warning"),
  });
  expect(mergeAs("llvm-profdata-19", "guessed")).toMatchObject({ version: 7, stderr: "" });
  expect(mergeAs("llvm-profdata-22", "guessed")).toMatchObject({ version: 13, stderr: "" });
  expect(mergeAs("llvm-profdata-23", "long").bytes).toEqual(profkit(["merge", "long"], { cwd }).bytes);
});
