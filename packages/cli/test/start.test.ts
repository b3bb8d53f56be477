import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { run, scratchFolder } from "@profkit/testing";
import { fixture, PROFKIT, profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";
import { splitWords } from "../src/arguments/response-files.js";
import { EXTRAS_BUNDLE, SMALL_BUNDLES } from "../src/program.js";

const RAW = fixture("instrprof-format", "llvm22-ir/a.profraw");

/** Runs a bash script in which `profkit` is the CLI. */
function bash(script, cwd = scratchFolder()) {
  const define = `profkit() { "${process.execPath}" "${PROFKIT}" "$@"; }`;
  return spawnSync("bash", ["-c", `${define}\n${script}`], { cwd, encoding: "utf8" });
}

test("compiled code is not used for a bundle that was edited to the same length", () => {
  const folder = scratchFolder();
  cpSync(dirname(PROFKIT), folder, { recursive: true });
  const bundle = join(folder, "merge.js");
  // The build runs a merge, so this text is in a function that the cache holds.
  writeFileSync(bundle, readFileSync(bundle, "utf8").replaceAll("PROFKIT_MERGE_FLAGS", "PROFKIT_OTHER_FLAGS"));
  const env = { ...process.env, PROFKIT_OTHER_FLAGS: "--text" };
  expect(run(process.execPath, [join(folder, "profkit.js"), "merge", RAW], { env })).toMatch(/^:ir$/m);
});

test("with PROFKIT_DEBUG, a merge runs in the bundle that has its functions' names", () => {
  const folder = scratchFolder();
  cpSync(dirname(PROFKIT), folder, { recursive: true, filter: (path) => !path.endsWith("merge.js") });
  const merge = (env) => spawnSync(process.execPath, [join(folder, "profkit.js"), "merge", "--text", RAW], { env });
  expect([merge({}).status, merge({ PROFKIT_DEBUG: "1" }).status]).toEqual([1, 0]);
  expect(readFileSync(join(folder, "main.js"), "latin1")).toContain("function mergeFiles(");
});

test("a merge loads the extras only for an input that needs one", () => {
  const folder = scratchFolder();
  cpSync(dirname(PROFKIT), folder, { recursive: true, filter: (path) => !path.endsWith(`${EXTRAS_BUNDLE}.js`) });
  const merge = (input) => spawnSync(process.execPath, [join(folder, "profkit.js"), "merge", "--text", input]).status;
  const pattern = join(dirname(RAW), "a.prof*w");
  expect([merge(RAW), merge(pattern), profkit(["merge", "--text", pattern]).status]).toEqual([0, 1, 0]);
});

// The build's Node may not be the one that runs the tests, and then V8 refuses them all.
test("V8 takes the compiled code of every bundle, or of none", () => {
  const script = `for (const name of process.argv.slice(1)) {
    const [source, cache] = [".js", ".v8-cache"].map((suffix) => fs.readFileSync(name + suffix));
    const options = { filename: name, cachedData: cache.subarray(source.length) };
    console.log(new vm.Script(source.toString("latin1"), options).cachedDataRejected);
  }`;
  const verdicts = run(process.execPath, ["-e", script, "main", EXTRAS_BUNDLE, ...Object.keys(SMALL_BUNDLES)], {
    cwd: dirname(PROFKIT),
  });
  expect(new Set(verdicts.trim().split("\n")).size).toBe(1);
});

test("a small merge loads none of Node's slow modules", () => {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, "list.cjs"),
    'process.on("exit", () => require("node:fs").writeSync(1, process.moduleLoadList.join("\\n")));',
  );
  const loaded = run(process.execPath, ["-r", "./list.cjs", PROFKIT, "merge", RAW, "-o", "out"], { cwd: folder }).split(
    "\n",
  );
  expect(loaded).toContain("NativeModule vm");
  for (const name of ["crypto", "v8", "child_process", "worker_threads", "tty"])
    expect(loaded).not.toContain(`NativeModule ${name}`);
});

describe.skipIf(process.platform !== "linux")("under a limit of 4 GB of address space", () => {
  test("a merge on threads gives the same profile", () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "list"), `${RAW}\n`.repeat(9000));
    const limited = bash("ulimit -v 4000000; NODE_DEBUG=worker profkit merge --text -j4 -f list", folder);
    expect(limited.status, limited.stderr).toBe(0);
    expect(limited.stderr).toMatch(/created Worker/);
    // The share of a worker that dies is added by the main thread, so the result alone would not tell.
    expect(limited.stderr).not.toMatch(/uncaught exception|failing with/);
    expect(limited.stdout).toBe(profkit(["merge", "--text", `--weighted-input=9000,${RAW}`]).stdout);
  });

  test("a shell's pipe is still an input, and the exit status is kept", () => {
    const { stdout } = bash(`ulimit -v 4000000; profkit merge --text <(cat "${RAW}"); profkit diff; echo $?`);
    expect(stdout).toBe(`${profkit(["merge", "--text", RAW]).stdout}2\n`);
  });
});

test.skipIf(process.platform === "win32")("help into a closed pipe ends quietly", () => {
  const script = "{ until [ -e closed ]; do sleep 0.02; done; profkit merge --help; } | { exec <&-; touch closed; }";
  expect(bash(script).stderr).toBe("");
});

test.for([
  [
    String.raw`C:\runs\a.profraw "C:\my runs\b" it's`,
    [String.raw`C:\runs\a.profraw`, String.raw`C:\my runs\b`, "it's"],
  ],
  [String.raw`\\host\share "C:\dir\\" next`, [String.raw`\\host\share`, "C:\\dir\\", "next"]],
  [String.raw`a\"b a\\\"b "a""b" ""`, ['a"b', 'a\\"b', 'a"b', ""]],
  ['-o="a b"\r\n\t"open', ["-o=a b", "open"]],
])("on Windows, a response file with %s has its words", ([text, words]) => {
  expect(splitWords(text, "win32")).toEqual(words);
});
