import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";

const DEBUG = ["-g", "-fdebug-info-for-profiling"];
const PROFILING = ["-O1", ...DEBUG, "-fmemory-profile", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls"];
const FIXED = ["-fno-pie", "-no-pie", "-Wl,-z,noseparate-code"];
const RAW = ["--profiled-binary=app", "raw"];

// With no least lifetime, what is never touched is cold.
const USE = {
  16: (profile) => [
    `-fprofile-use=${profile}`,
    "-mllvm",
    "-memprof-min-lifetime-cold-threshold=0",
    "-mllvm",
    "-memprof-accesses-per-byte-cold-threshold=0.05",
  ],
  19: (profile) => [`-fmemory-profile-use=${profile}`, "-mllvm", "-memprof-ave-lifetime-cold-threshold=0"],
  22: (profile) => USE[19](profile),
};

/** Builds and runs the fixtures' program in a new folder, which then holds `app` and `raw`. */
function profiled(release, flags) {
  const cwd = scratchFolder();
  cpSync(new URL("../../fixtures/programs/heap", import.meta.url), cwd, { recursive: true });
  run(`clang++-${release}`, [...PROFILING, ...flags, "-Wl,--build-id", "pantry.cpp", "shelf.cpp", "-o", "app"], {
    cwd,
  });
  run("./app", [], { cwd, env: { MEMPROF_OPTIONS: "log_path=raw" } });
  renameSync(
    join(
      cwd,
      readdirSync(cwd).find((name) => name.startsWith("raw.")),
    ),
    join(cwd, "raw"),
  );
  return cwd;
}

function hintedIr(release, cwd, profile) {
  return run(
    `clang++-${release}`,
    ["-O2", ...DEBUG, ...USE[release](profile), "-S", "-emit-llvm", "-o-", "pantry.cpp"],
    { cwd },
  );
}

describe.skipIf(
  lacks("clang++-16", "clang++-19", "clang++-22", "llvm-profdata-16", "llvm-profdata-19", "llvm-profdata-22"),
)("with LLVM", () => {
  test.each([
    [16, []],
    [19, [0, 2]],
    [22, [2, 4]],
  ])("clang %i puts the same hints into IR from our files as from its own", (release, versions) => {
    const cwd = profiled(release, FIXED);
    run(`llvm-profdata-${release}`, ["merge", ...RAW, "-o", "theirs"], { cwd });
    const expected = hintedIr(release, cwd, "theirs");
    expect(expected).toContain('"memprof"="cold"');
    expect(expected).toMatch(/!memprof[\s\S]*!"cold"/);
    // The program has a name with `.part.`, which stays before 18.
    const raw = release < 18 ? [...RAW, `--llvm=${release}`] : RAW;
    for (const options of [[], ...versions.map((version) => [`--memprof-version=${version}`])]) {
      profkit(["merge", ...raw, ...options, "-o", "ours"], { cwd });
      expect(hintedIr(release, cwd, "ours")).toBe(expected);
    }
    // A weighted sum of runs has the same means.
    profkit(["merge", ...raw, "--weighted-input=7,theirs", "-o", "sum"], { cwd });
    expect(hintedIr(release, cwd, "sum")).toBe(expected);
  });

  test("split and separate debug info give what llvm-profdata makes of the whole", () => {
    const cwd = profiled(22, ["-gsplit-dwarf", "-fPIE", "-pie"]);
    run("llvm-profdata-22", ["merge", ...RAW, "-o", "theirs"], { cwd });
    const expected = readFileSync(join(cwd, "theirs"));
    expect(profkit(["merge", ...RAW], { cwd }).bytes).toEqual(expected);

    mkdirSync(join(cwd, "debug"));
    run("llvm-objcopy-22", ["--only-keep-debug", "app", "debug/app.debug"], { cwd });
    run("llvm-objcopy-22", ["--strip-all", "--add-gnu-debuglink=debug/app.debug", "app"], { cwd });
    expect(profkit(["merge", ...RAW, "--debug-file-directory=debug"], { cwd }).bytes).toEqual(expected);
    expect(profkit(["merge", "raw", "--profiled-binary=debug/app.debug"], { cwd }).bytes).toEqual(expected);
    expect(profkit(["show", "--memory", ...RAW, "--debug-file-directory=debug"], { cwd }).stdout).toContain("_Z3tinv");
  });

  test("llvm-profdata prints the same for our version 2 as for its own", () => {
    const cwd = profiled(22, FIXED);
    const args = ["merge", ...RAW, "--memprof-version=2", "-o"];
    run("llvm-profdata-22", [...args, "theirs"], { cwd });
    profkit([...args, "ours"], { cwd });
    const [ours, theirs] = ["ours", "theirs"].map((name) =>
      run("llvm-profdata-22", ["show", "--memory", name], { cwd }),
    );
    expect(ours).toBe(theirs);
  });
});
