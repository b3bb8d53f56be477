import { lacks, run } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";

const cwd = fixture("coverage");
const INPUTS = ["tides-22.o", "-instr-profile=tides-22.profdata", `-compilation-dir=${cwd}`];

function optionsIn(help) {
  return new Set(help.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm));
}

describe.skipIf(lacks("llvm-cov-22"))("beside llvm-cov 22", () => {
  test.each(["report", "show", "export"])("every option of %s is implemented, or refused by name", (name) => {
    // Debian's tools also list the options of all of LLVM's library.
    const ofLibrary = optionsIn(run("llvm-cov-22", ["gcov", "--help"]));
    const theirs = [...optionsIn(run("llvm-cov-22", [name, "--help"]))].filter((one) => !ofLibrary.has(one));
    const ours = optionsIn(profkit(["cov", name, "--help-hidden"]).stdout);
    expect(theirs.length).toBeGreaterThan(25);
    for (const option of [...theirs.filter((one) => !ours.has(one)), "--dump", "--debuginfod"]) {
      const { status, stderr } = attempt(["cov", name, ...INPUTS, option], { cwd });
      expect([status, stderr]).toEqual([1, expect.stringContaining(`${option} is not supported: `)]);
    }
  });

  test.each([
    "export -summary-only",
    "export -skip-functions -skip-expansions -ignore-filename-regex=h$",
    "export -format=lcov -unify-instantiations=false",
    "export -format=lcov -skip-branches -summary-only",
    "report -show-region-summary=false -show-instantiation-summary -show-mcdc-summary",
    "report -show-functions -show-mcdc-summary -show-branch-summary=0 coverage/tides.h coverage/tides.cpp",
    "show -show-regions -show-instantiations=false -binary-counters -show-branches=count",
    "show -use-color -sources coverage/tides.h",
    "show -name=trend -name-regex=^ma[[:alpha:]]+$ -show-expansions",
    "show -line-coverage-lt=70 -region-coverage-gt=99 -name-regex=_Z",
    "show -Xdemangler=tr -Xdemangler=a-z -Xdemangler=A-Z",
  ])("%s", (line) => {
    const [name, ...words] = line.split(" ");
    const all = [name, ...INPUTS, ...words];
    expect(profkit(["cov", ...all], { cwd }).stdout).toBe(run("llvm-cov-22", all, { cwd }));
  });
});
