// What every way of installing the CLI must pass.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { userEnvironment } from "../src/packing.js";
import { fixturePath, ROOT } from "../src/repository.js";

const RAW = fixturePath("instrprof-format", "llvm22-ir/a.profraw");
const INDEXED = fixturePath("instrprof-format", "llvm22-ir/merged.profdata");
const PROBES = fixturePath("pseudo-probe", "kiln-22");
const heap = (path) => fixturePath("memprof-format", `llvm22/${path}`);
const samples = (path) => fixturePath("sample-profile", path);
const HEAP = [heap("app.memprofraw"), "--profiled-binary", heap("app")];
const COVERAGE = [
  fixturePath("coverage", "tides-22.o"),
  "--instr-profile",
  fixturePath("coverage", "tides-22.profraw"),
];
const RECORDING = [
  "--binary",
  samples("tally"),
  "--perfscript",
  samples("branches.perfscript"),
  "--format=text",
  "-o",
  "-",
];

/** For each command, its arguments and something that it must print. */
export const RUNS = {
  merge: [["--text", RAW, "-o", "-"], /^:ir$/m],
  show: [[INDEXED], /Total functions: \d+/],
  order: [[fixturePath("instrprof-format", "llvm22-temporal/a.profraw")], /^main$/m],
  "cov report": [COVERAGE, /^TOTAL .*%/m],
  "cov show": [[...COVERAGE, "--compilation-dir", fixturePath("coverage", "")], /^ +\d+\| +\d+\|/m],
  "cov export": [[...COVERAGE, "--format=lcov"], /^DA:\d+,[1-9]/m],
  check: [[INDEXED, "--binary", RAW], /100/],
  diff: [[RAW, INDEXED], /main/],
  overlap: [[RAW, INDEXED], /overlap/],
  inspect: [[RAW], /raw/i],
  report: [[INDEXED, "-o", "-"], /<!doctype html>/i],
  "heap top": [HEAP, /jar\(unsigned int\)/],
  "heap export": [[...HEAP, "--format=folded"], /^main;.* \d+$/m],
  "sample generate": [RECORDING, /!CFGChecksum/],
  "probes profile": [RECORDING, /!CFGChecksum/],
  "probes stale": [[samples("tally-edited"), samples("flat.proftext"), "--max-stale=50"], /changed/],
  "probes dump": [[PROBES], /kiln::fire/],
  "probes lookup": [[PROBES, "0x0-0xffffff"], /kiln::fire/],
  "probes stats": [[PROBES], /kiln::fire/],
  "probes verify": [[PROBES], /probes/],
  completion: [["bash"], /--failure-mode/],
  man: [[], /^\.SS cov export$/m],
};

/** A merge of fewer small files stays on one thread. */
const INPUTS_FOR_A_WORKER = 5000;

/** `binOf` gives the command line that starts a bin. `variables` change the user's environment. */
export function testInstalledCli(project, binOf, variables = {}) {
  function runBin(bin, args, more = {}) {
    const options = {
      cwd: project,
      env: { ...userEnvironment(), ...variables, ...more },
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    };
    const [program, ...first] = binOf(bin);
    const result = spawnSync(program, [...first, ...args], options);
    expect(result.status, result.error?.message ?? result.stderr).toBe(0);
    return result;
  }
  const profkit = (args, more) => runBin("profkit", args, more);

  test("it has its version, and no command that is not run here", () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, "packages/cli/package.json"), "utf8"));
    expect(profkit(["--version"]).stdout).toBe(`profkit ${version}\n`);
    const listed = profkit(["--help"]).stdout.match(/(?<=^ {2})[a-z]+( [a-z]+)?(?= {2,}[A-Z])/gm);
    expect(new Set(listed)).toEqual(new Set(Object.keys(RUNS)));
  });

  test.for(Object.entries(RUNS))("%s runs", ([name, [args, printed]]) => {
    expect(profkit([...name.split(" "), ...args]).stdout).toMatch(printed);
  });

  test("the other bins take the command lines of LLVM's tools", () => {
    expect(runBin("profkit-cov", ["report", ...COVERAGE]).stdout).toMatch(RUNS["cov report"][1]);
    expect(runBin("profkit-profgen", RECORDING).stdout).toMatch(RUNS["sample generate"][1]);
  });

  test("a merge on two threads equals one with a weight", () => {
    writeFileSync(join(project, "inputs"), `${RAW}\n`.repeat(INPUTS_FOR_A_WORKER));
    const threaded = profkit(["merge", "--text", "-j2", "-f", "inputs", "-o", "-"], { NODE_DEBUG: "worker" });
    expect(threaded.stderr).toMatch(/created Worker/);
    // The share of a worker that dies is added by the main thread, so the result alone would not tell.
    expect(threaded.stderr).not.toMatch(/uncaught exception|failing with/);
    const weighted = profkit(["merge", "--text", `--weighted-input=${INPUTS_FOR_A_WORKER},${RAW}`, "-o", "-"]);
    expect(threaded.stdout).toBe(weighted.stdout);
  });
}
