import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, watch } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { lacks, run } from "@profkit/testing";
import { attempt, fixture, PROFKIT, profkit } from "@profkit/testing/cli";
import { A, asText, B, counters, folderWith, MERGED_TEXT, refusal } from "@profkit/testing/merge-inputs";
import { describe, expect, test } from "vitest";

const a = readFileSync(A);
const damagedFolder = () => folderWith({ a, b: readFileSync(B), cut: a.subarray(0, 300), empty: "" });
const shell = (script, cwd) =>
  spawnSync("bash", ["-c", `profkit() { "$NODE" "$PROFKIT" "$@"; }; ${script}`], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, NODE: process.execPath, PROFKIT, A, B },
  });
const manyFunctions = (count) => Array.from({ length: count }, (_, i) => `f${i}\n1\n1\n${i}\n`).join("");

describe("the old output stays whole", () => {
  test("when a write fails", () => {
    const cwd = folderWith({ output: "earlier", input: manyFunctions(200) });
    const { status, stderr } = shell("trap '' XFSZ; ulimit -f 1; profkit merge input -o output", cwd);
    expect([status, stderr]).toEqual([1, "error: output: file too large\n"]);
    expect([readFileSync(join(cwd, "output"), "utf8"), readdirSync(cwd)]).toEqual(["earlier", ["input", "output"]]);
  });

  test("when the merge is killed as it writes, and what it leaves is never an input", async () => {
    const cwd = folderWith({ "runs/input": manyFunctions(50_000), "runs/output": "earlier" });
    const args = ["merge", "runs", "-o", "runs/output"];
    const merge = spawn(process.execPath, [PROFKIT, ...args], { cwd });
    const watcher = watch(join(cwd, "runs"), () => merge.kill("SIGKILL"));
    await once(merge, "exit");
    watcher.close();
    const afterKill = readFileSync(join(cwd, "runs/output"));
    profkit(args, { cwd });
    const whole = profkit(["merge", "runs/input"], { cwd }).bytes;
    expect(afterKill.toString() === "earlier" || afterKill.equals(whole)).toBe(true);
    expect(readFileSync(join(cwd, "runs/output")).equals(whole)).toBe(true);
  });

  test("a full device is an error", () => {
    expect(attempt(["merge", A, "-o", "/dev/full"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no space"),
    });
  });

  test("a link and a file's mode survive", () => {
    const cwd = folderWith({ target: "" });
    chmodSync(join(cwd, "target"), 0o640);
    symlinkSync("target", join(cwd, "link"));
    profkit(["merge", "--text", A, B, "-o", "link"], { cwd });
    expect([lstatSync(join(cwd, "link")).isSymbolicLink(), statSync(join(cwd, "target")).mode & 0o777]).toEqual([
      true,
      0o640,
    ]);
    expect(readFileSync(join(cwd, "target"), "utf8")).toBe(MERGED_TEXT);
  });
});

test("the output counts as an input only when it is named", () => {
  const cwd = folderWith({ "runs/a": a });
  for (const _ of [1, 2]) profkit(["merge", "runs", "-o", "runs/all", "--report", "runs/report"], { cwd });
  profkit(["merge", "runs/all", B, "-o", "runs/all"], { cwd });
  expect(asText(["runs/all"], { cwd })).toBe(MERGED_TEXT);
});

test("after a link to a folder, .. means what it means to the system", () => {
  const cwd = folderWith({ "real/sub/keep": "", "real/runs/a": a, "runs/a": readFileSync(B), target: "unrelated" });
  symlinkSync("real/sub", join(cwd, "link"));
  symlinkSync("../target", join(cwd, "real/sub/output"));
  profkit(["merge", "--text", "link/../runs", "-o", "link/output"], { cwd });
  expect(["real/target", "target"].map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual([
    asText([A]),
    "unrelated",
  ]);
});

describe("streams", () => {
  test.each([
    [[], A],
    [["--llvm=14"], A],
    [["--llvm=17"], A],
    [[], counters("llvm22-temporal/a.profraw")],
    [["--sample"], fixture("sample-profile", "flat.proftext")],
  ])("two outputs of merge %j that cat has joined are refused", (args, path) => {
    const { bytes } = profkit(["merge", ...args, path]);
    expect(refusal([...args, "-"], { input: Buffer.concat([bytes, bytes]) })).toContain(
      `${bytes.length} more bytes follow`,
    );
  });

  test("pipes work as inputs and as the output", () => {
    expect(shell('profkit merge <(cat "$A") /dev/stdin < "$B" | profkit merge --text -').stdout).toBe(MERGED_TEXT);
    expect(shell('mkfifo out; profkit merge --text "$A" "$B" -o out & cat out', folderWith()).stdout).toBe(MERGED_TEXT);
  });

  test("gzip is undone, and a cut stream is called truncated", () => {
    const cwd = folderWith({ whole: gzipSync(a), cut: gzipSync(a).subarray(0, -9) });
    expect(asText(["whole", B], { cwd })).toBe(MERGED_TEXT);
    expect(refusal(["cut"], { cwd })).toContain("cut: truncated gzip");
  });

  test.skipIf(lacks("zstd"))("zstd is undone, and a changed byte never passes", () => {
    const packed = spawnSync("zstd", ["-c", "--no-compress-literals", A]).stdout;
    expect(asText(["-", B], { input: packed })).toBe(MERGED_TEXT);
    expect(refusal(["-"], { input: packed.subarray(0, -9) })).toContain("truncated zstd");
    const idOffset = packed.indexOf(a.subarray(136, 144));
    expect(refusal(["-"], { input: packed.with(idOffset, packed[idOffset] ^ 1) })).toContain("damaged zstd");
  });
});

describe("bad inputs", () => {
  test("one fails the merge by default, with both sizes", () => {
    expect(refusal([damagedFolder()])).toMatch(/cut: truncated: .* \d{3,} bytes but the file has 300/);
  });

  test.each(["all", "warn"])("--failure-mode=%s skips each whole, and reports it", (mode) => {
    const cwd = damagedFolder();
    const { stdout, stderr } = profkit(["merge", "--text", ".", `--failure-mode=${mode}`, "--report=report"], { cwd });
    expect([stdout, stderr]).toEqual([MERGED_TEXT, expect.stringContaining("skipped 1 damaged input of 4")]);
    expect(JSON.parse(readFileSync(join(cwd, "report")))).toMatchObject({
      succeeded: true,
      counts: { merged: 2, empty: 1, damaged: 1, refused: 0 },
      inputs: [
        { path: "a", fate: "merged" },
        { fate: "merged" },
        { fate: "damaged", code: "truncated" },
        { fate: "empty" },
      ],
    });
  });

  test.each([
    ["--max-skipped=1", "--max-skipped=2"],
    ["--max-skipped=49%", "--max-skipped=50%"],
    ["--expect-inputs=3", "--expect-inputs=2"],
  ])("%s fails the merge and %s does not", (tight, loose) => {
    const cwd = damagedFolder();
    expect(asText([".", "--failure-mode=all", loose], { cwd })).toBe(MERGED_TEXT);
    expect(refusal([".", "--failure-mode=all", tight, "--report=report"], { cwd })).toContain(tight.split("=")[0]);
    expect(JSON.parse(readFileSync(join(cwd, "report"))).succeeded).toBe(false);
  });

  test("no usable input is an error, unless --allow-empty", () => {
    const options = { cwd: damagedFolder() };
    expect(refusal(["cut", "empty", "--failure-mode=warn"], options)).toContain("no input is usable");
    expect(refusal([folderWith()])).toContain("no input file");
    expect(asText(["empty", "--allow-empty"], options)).toBe("");
  });

  test("unlike kinds are an error in every mode, unless --allow-mixed-kinds", () => {
    const inputs = [A, counters("llvm22-frontend/a.profraw")];
    expect(refusal([...inputs, "--failure-mode=warn"])).toMatch(/is front-end, but .*a\.profraw is IR/);
    expect(asText([...inputs, "--allow-mixed-kinds"]).match(/^main$/gm)).toHaveLength(2);
  });

  test("850 mismatches are one warning that names the files", () => {
    const cwd = folderWith({ old: manyFunctions(850), new: manyFunctions(850).replaceAll("\n1\n1\n", "\n1\n2\n0\n") });
    const lines = profkit(["merge", "old", "new"], { cwd }).stderr.split("\n");
    expect(lines.slice(1, 4)).toEqual([
      "  850 functions: f0, f1, f2 and 847 more",
      "  in 1 input: new",
      "  kept from 1 input: old",
    ]);
    expect(lines).toHaveLength(6);
  });

  test("an overflow is worded so that Chromium's scripts keep the file", () => {
    const { stderr } = profkit(["merge", `--weighted-input=${2n ** 63n},${A}`]);
    expect([stderr.includes("counter overflow"), stderr.includes("Counter overflow")]).toEqual([true, false]);
  });

  test("a name cannot drive the terminal", () => {
    expect(refusal(["."], { cwd: folderWith({ "\x1b[2J": "\0\x01" }) })).toContain(
      "\\x1b[2J: not an instrumentation profile",
    );
  });
});

describe.skipIf(lacks("script"))("on a terminal", () => {
  const onTerminal = (command) =>
    run("script", ["-qec", command, "/dev/null"], { env: { ...process.env, SHELL: "/bin/bash" } });
  const slowMerge = `"${process.execPath}" "${PROFKIT}" merge <(sleep 2; cat "${A}") "${B}" -o /dev/null`;

  test("long work draws a progress bar, but not into a pipe", () => {
    expect(onTerminal(slowMerge)).toMatch(/Merging .*50%/);
    expect(onTerminal(`${slowMerge} 2>&1 | cat`)).toBe("");
  });

  test("binary output is refused", () => {
    expect(onTerminal(`! "${process.execPath}" "${PROFKIT}" merge "${A}"`)).toContain("not written to a terminal");
  });
});

describe("no input is overwritten", () => {
  test.each([
    "merge a -o out --report out",
    "merge a -o out --report a",
    "merge a --text --report -",
    "merge a --text --report /dev/stdout",
    "report a -o a",
    "show a -o a",
    "overlap a a -o ./a",
  ])("by %s", (line) => {
    const cwd = folderWith({ a });
    expect(attempt(line.split(" "), { cwd }).status).toBe(1);
    expect([readdirSync(cwd), readFileSync(join(cwd, "a"))]).toEqual([["a"], a]);
  });

  const counterOnly = (name) => readFileSync(fixture("instrprof-correlate", `llvm22-debug-info/${name}`));
  const heap = (name) => readFileSync(fixture("memprof-format", `llvm22/${name}`));
  test.each([
    ["-f other", a, "runs/a"],
    ["runs -r other", a, "main start"],
    ["runs --debug-info other", counterOnly("lite.proflite"), counterOnly("prog")],
    ["runs --profiled-binary other", heap("app.memprofraw"), heap("app")],
    ["runs --profiled-binary other", a, heap("app")],
    ["@other", a, "runs"],
    ["--watch runs --debug-info other -- true", counterOnly("lite.proflite"), counterOnly("prog")],
  ])("by merge -o other %s", (line, profile, other) => {
    const cwd = folderWith({ "runs/a": profile, other });
    expect(attempt(`merge -o other ${line}`.split(" "), { cwd }).stderr).toContain("other: is an input");
    expect(readFileSync(join(cwd, "other")).equals(Buffer.from(other))).toBe(true);
  });

  test("nor is a new output, by a report that reaches it through a link", () => {
    const cwd = folderWith({ a, "real/deep/keep": "" });
    symlinkSync("real/deep", join(cwd, "link"));
    expect(attempt("merge a -o real/deep/out --report link/out".split(" "), { cwd }).stderr).toContain("one place");
    profkit("merge a -o out --report link/../out".split(" "), { cwd });
    expect(readdirSync(join(cwd, "real"))).toEqual(["deep", "out"]);
  });

  test("but a merge adds to its output, however that is read", () => {
    const cwd = folderWith({ plain: a, packed: gzipSync(a), piped: a });
    shell(
      'for name in plain packed; do profkit merge $name "$B" -o ./$name; done; profkit merge - "$B" -o piped < piped',
      cwd,
    );
    for (const name of ["plain", "packed", "piped"]) expect(asText([name], { cwd })).toBe(MERGED_TEXT);
  });
});

test("a missing path still replaces the report of an earlier run", () => {
  const cwd = folderWith({ report: '{"succeeded": true}' });
  refusal(["absent", "--report", "report"], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, "report"), "utf8")).succeeded).toBe(false);
});

test("odd names and lists get a message that names the cause", () => {
  expect(refusal(["-f", "-"], { input: `${A}\0${B}\0` })).toContain("NUL");
  const cwd = folderWith({ "runs/a": a });
  expect(shell("cp runs/a runs/$'caf\\xe9'; profkit merge runs -o out", cwd).stderr).toContain("not UTF-8");
});

test.each([
  [["merge", "--text", "-"], ":ir\nf\n1\n2\n100\n12"],
  [["merge", "--sample", "--text", "-"], "f:3:1\n 1: 3"],
  [["show", "--sample", "-"], "f:3:1\n 1: 3"],
  [["inspect", "-"], "f:3:1\n 1: 3"],
])("%j doubts text that ends inside a number", (args, input) => {
  const messages = (text) => Object.values(profkit(args, { input: text })).join();
  expect(messages(input)).toContain("may be truncated");
  expect(messages(`${input}\n`)).not.toContain("truncated");
});

test("an option that nothing used is pointed out", () => {
  expect(profkit(["merge", A, "--memprof-version=2"]).stderr).toContain("--memprof-version has no effect");
  expect(refusal([A, "--extbinary"])).toContain("needs --sample");
  expect(refusal([A, "--llvm=14", "--write-prev-version"])).toContain("--llvm");
});
