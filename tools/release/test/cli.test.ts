// The CLI as its users get it, by each way of installing it, with nothing of the checkout in reach.
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run, scratchFolder } from "@profkit/testing";
import { beforeAll, describe, expect, test } from "vitest";
import { Tarballs, userEnvironment } from "../src/packing.js";
import { copyRepository, ROOT, rootProgram } from "../src/repository.js";
import { RUNS, testInstalledCli } from "./installed-cli.js";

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
  "the folder of tarballs": (scratch, project) => new Tarballs(scratch).link().install(project, ["@profkit/cli"]),
};

describe.for(Object.keys(INSTALLS))("installed from %s", (way) => {
  const scratch = scratchFolder();
  const project = join(scratch, "project");
  beforeAll(() => INSTALLS[way](scratch, project), 900_000);
  testInstalledCli(project, (bin) => [join(project, "node_modules/.bin", bin)]);
});

describe("the single executable, with no node on PATH", () => {
  const project = scratchFolder();
  const executable = join(project, "profkit");
  beforeAll(() => {
    run(rootProgram("tsx"), [join(ROOT, "tools/release/src/make-executable.ts"), executable]);
    for (const link of ["profkit-cov", "profkit-profgen"]) symlinkSync(executable, join(project, link));
  });
  testInstalledCli(project, (bin) => [join(project, bin)], { PATH: project });

  test("it runs under a limit of address space", () => {
    const [args, printed] = RUNS["cov export"];
    const script = 'ulimit -v 4000000; exec ./profkit-cov export "$@"';
    expect(run("/bin/sh", ["-c", script, "sh", ...args], { cwd: project, env: { PATH: project } })).toMatch(printed);
  });
});
