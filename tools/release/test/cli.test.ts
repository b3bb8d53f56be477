// The CLI as its users get it, by each way of installing it, with nothing of the checkout in reach.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run, scratchFolder } from "@profkit/testing";
import { beforeAll, describe, expect, test } from "vitest";
import { Tarballs, userEnvironment } from "../src/packing.js";
import { copyRepository, fixturePath, ROOT } from "../src/repository.js";

const RAW = fixturePath("instrprof-format", "llvm22-ir/a.profraw");
const INDEXED = fixturePath("instrprof-format", "llvm22-ir/merged.profdata");
const PROBES = fixturePath("pseudo-probe", "kiln-22");
const heap = (path) => fixturePath("memprof-format", `llvm22/${path}`);
const samples = (path) => fixturePath("sample-profile", path);
const HEAP = [heap("app.memprofraw"), "--profiled-binary", heap("app")];

/** For each command, its arguments and something that it must print. */
const RUNS = {
  merge: [["--text", RAW, "-o", "-"], /^:ir$/m],
  show: [[INDEXED], /Total functions: \d+/],
  overlap: [[RAW, INDEXED], /overlap/],
  inspect: [[RAW], /raw/i],
  diff: [[RAW, INDEXED], /main/],
  report: [[INDEXED, "-o", "-"], /<!doctype html>/i],
  // Only the demangler's wasm gives a name its parentheses.
  "heap top": [HEAP, /jar\(unsigned int\)/],
  "heap export": [[...HEAP, "--format=folded"], /^main;.* \d+$/m],
  "probes dump": [[PROBES], /kiln::fire/],
  "probes lookup": [[PROBES, "0x0-0xffffff"], /kiln::fire/],
  "probes stats": [[PROBES], /kiln::fire/],
  "probes verify": [[PROBES], /probes/],
  // An x86 binary, which loads the decoder's wasm.
  "probes profile": [
    ["--binary", samples("tally"), "--perfscript", samples("branches.perfscript"), "--format=text", "-o", "-"],
    /!CFGChecksum/,
  ],
  "probes stale": [[samples("tally-edited"), samples("flat.proftext"), "--max-stale=50"], /changed/],
};

/** A merge of fewer small files stays on one thread. */
const INPUTS_FOR_A_WORKER = 5000;

const env = userEnvironment();
const npm = (cwd, ...args) => run("npm", [...args, "--prefer-offline", "--no-audit", "--no-fund"], { cwd, env });

function installWithNpm(project, specifier) {
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  npm(project, "install", specifier);
}

const INSTALLS = {
  "npm pack"(scratch, project) {
    const clone = copyRepository(join(scratch, "clone"));
    const tarball = npm(clone, "pack", "--pack-destination", scratch).trim().split("\n").at(-1);
    rmSync(clone, { recursive: true });
    installWithNpm(project, join(scratch, tarball));
  },
  "a git URL"(scratch, project) {
    const clone = copyRepository(join(scratch, "clone"));
    installWithNpm(project, `git+${pathToFileURL(clone)}`);
    rmSync(clone, { recursive: true });
  },
  "the packed @profkit/cli": (scratch, project) => new Tarballs(scratch).install(project, ["@profkit/cli"]),
};

describe.for(Object.keys(INSTALLS))("installed from %s", (way) => {
  const scratch = scratchFolder();
  const project = join(scratch, "project");
  beforeAll(() => INSTALLS[way](scratch, project), 600_000);

  function profkit(args, variables = {}) {
    const options = { cwd: project, env: { ...env, ...variables }, encoding: "utf8", maxBuffer: 2 ** 28 };
    const result = spawnSync(join(project, "node_modules/.bin/profkit"), args, options);
    expect(result.status, result.error?.message ?? result.stderr).toBe(0);
    return result;
  }

  test("it has its version, and no command that is not run here", () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, "packages/cli/package.json"), "utf8"));
    expect(profkit(["--version"]).stdout).toBe(`profkit ${version}\n`);
    const listed = profkit(["--help"]).stdout.match(/^[a-z]+( [a-z]+)?(?= {2,}[A-Z])/gm);
    expect(new Set(listed)).toEqual(new Set(Object.keys(RUNS)));
  });

  test.for(Object.entries(RUNS))("%s runs, and its help has an example", ([name, [args, printed]]) => {
    expect(profkit([...name.split(" "), ...args]).stdout).toMatch(printed);
    expect(profkit([...name.split(" "), "--help"]).stdout).toMatch(RegExp(`^Examples?:\\n[^]*profkit ${name} `, "m"));
  });

  test("a merge on two threads equals one with a weight", () => {
    writeFileSync(join(project, "inputs"), `${RAW}\n`.repeat(INPUTS_FOR_A_WORKER));
    const threaded = profkit(["merge", "--text", "-j2", "-f", "inputs", "-o", "-"], { NODE_DEBUG: "worker" });
    expect(threaded.stderr).toMatch(/created Worker/);
    const weighted = profkit(["merge", "--text", `--weighted-input=${INPUTS_FOR_A_WORKER},${RAW}`, "-o", "-"]);
    expect(threaded.stdout).toBe(weighted.stdout);
  });
});
