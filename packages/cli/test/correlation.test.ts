import { copyFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { openElf } from "@profkit/elf-sections";
import { toHex } from "@profkit/primitives";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { beforeAll, describe, expect, test } from "vitest";

const BASIC = "llvm22-debug-info";
const at = (name, file = "") => fixture("instrprof-correlate", join(name, file));
const textOf = (cwd, ...args) => profkit(["merge", "--text", "-o", "-", ...args], { cwd }).stdout;
const plainText = (name) => textOf(at(name), "plain.profraw");
const idOf = (path) => toHex(openElf(readFileSync(path)).buildId);

function refusal(cwd, ...args) {
  const { status, stderr, stdout } = attempt(["merge", "--text", "-o", "-", ...args], { cwd });
  expect([status, stdout]).toEqual([1, ""]);
  return stderr;
}

function fileByBuildId(directory, binary) {
  const id = idOf(binary);
  const path = join(directory, ".build-id", id.slice(0, 2), `${id.slice(2)}.debug`);
  mkdirSync(dirname(path), { recursive: true });
  copyFileSync(binary, path);
}

test("a binary that no input needs is warned of", () => {
  const warnings = (input) => profkit(["merge", "--debug-info=prog", input], { cwd: at(BASIC) }).stderr;
  expect([warnings("plain.profraw"), warnings("lite.proflite")]).toEqual([
    expect.stringContaining("--debug-info has no effect"),
    "",
  ]);
});

describe.each([
  ["debug-info", "--debug-info"],
  ["binary", "--binary-file"],
])("a program and its library, by %s", (method, flag) => {
  const name = `llvm22-${method}-shared`;

  test("named on the command line", () => {
    expect(textOf(at(name), flag, "libroute.so", flag, "prog", "lite.proflite")).toBe(plainText(name));
    expect(refusal(at(name), flag, "prog", "lite.proflite")).toContain(idOf(at(name, "libroute.so")));
  });

  test("found by build id", () => {
    const directory = scratchFolder();
    const args = [`--correlate=${method}`, "--debug-file-directory", directory, "lite.proflite"];
    expect(refusal(at(name), ...args)).toContain(`no binary with build id ${idOf(at(name, "prog"))} was found`);
    for (const binary of ["prog", "libroute.so"]) fileByBuildId(directory, at(name, binary));
    expect(textOf(at(name), ...args)).toBe(plainText(name));
  });
});

test("a wrong binary fails even a lenient merge, with both build ids", () => {
  const other = at("llvm14-debug-info", "prog");
  const stderr = refusal(at(BASIC), "--failure-mode=all", "--debug-info", other, "plain.profraw", "lite.proflite");
  for (const binary of [other, at(BASIC, "prog")]) expect(stderr).toContain(idOf(binary));
});

test.each([
  [[], /--debug-info.*--binary-file/],
  [["--debug-info=absent"], /absent: no such file/],
  [["--debug-info=plain.profraw"], /not an ELF, Mach-O/],
  [["--debug-info=."], /not a dSYM bundle/],
  [["--binary-file=prog"], /use --debug-info/],
  [["--debug-info=prog", "--debug-file-directory=prog"], /prog: not a folder/],
])("merge %j is refused", (args, message) => {
  expect(refusal(at(BASIC), ...args, "lite.proflite")).toMatch(message);
});

test("a match with no build id is called unproven, once", () => {
  const args = ["merge", "--debug-info=prog", "lite.proflite", "lite.proflite", "--text", "-o", "-"];
  expect(profkit(args, { cwd: at("llvm22-debug-info-no-id") }).stderr.match(/unproven/g)).toHaveLength(1);
});

test("split units are found beside a binary that was moved, and missed by name", () => {
  const name = "llvm22-debug-info-split";
  const folder = scratchFolder();
  cpSync(at(name), folder, { recursive: true });
  const args = ["--debug-info", join(folder, "prog"), at(name, "lite.proflite")];
  expect(textOf(at(BASIC), ...args)).toBe(plainText(name));
  rmSync(join(folder, "prog-route.dwo"));
  expect(refusal(at(BASIC), ...args)).toContain("prog-route.dwo was not found");
});

describe("show", () => {
  const show = (name, ...args) => profkit(["show", ...args], { cwd: at(name) });

  test.each([
    [BASIC, "prog"],
    ["macho", "prog"],
    ["macho", "prog.dSYM"],
  ])("%s/%s as YAML is what llvm-profdata prints", (name, binary) => {
    const expected = readFileSync(at(name, "expected.yaml"), "utf8");
    expect(show(name, "--debug-info", binary, "--show-format=yaml").stdout).toBe(expected);
  });

  test("as JSON", () => {
    const [binary] = JSON.parse(show(BASIC, "--debug-info=prog", "--json").stdout).binaries;
    expect(binary.buildId).toBe(idOf(at(BASIC, "prog")));
    expect(binary.functions.filter(({ name }) => name === "_Z5weighi")).toMatchObject([
      { hash: BigInt("0x550AA894FFFFFFF").toString(), counterCount: 2, file: "correlate/sorter.h", line: 2 },
    ]);
  });

  test("a counter-only profile", () => {
    const flags = ["--all-functions", "--counts"];
    const lines = (...args) =>
      show(BASIC, ...flags, ...args)
        .stdout.split("\n")
        .sort();
    expect(lines("--debug-info=prog", "lite.proflite")).toEqual(lines("plain.profraw"));
  });

  test("warnings about functions stop at the limit", () => {
    const damaged = join(scratchFolder(), "prog");
    const bytes = readFileSync(at(BASIC, "prog"));
    const object = openElf(bytes);
    const { address, byteLength } = object.section("__llvm_prf_cnts");
    const addresses = object.section(".debug_addr").read();
    const slots = new DataView(addresses.buffer, addresses.byteOffset, addresses.length);
    for (let slot = 0; slot < addresses.length; slot += 8) {
      const value = slots.getBigUint64(slot, true);
      if (value > address && value < address + BigInt(byteLength)) slots.setBigUint64(slot, 8n, true);
    }
    writeFileSync(damaged, bytes);
    const warnings = (limit) =>
      show(BASIC, "--debug-info", damaged, `--max-debug-info-correlation-warnings=${limit}`).stderr;
    expect(warnings(0).match(/outside their section/g)).toHaveLength(4);
    expect(warnings(1).match(/outside their section/g)).toHaveLength(1);
    expect(warnings(1)).toContain("3 more warnings");
  });
});

describe.skipIf(lacks("clang++-22", "llvm-objcopy-22", "llvm-dwp-22", "llvm-profdata-22"))("with clang 22", () => {
  const programs = fileURLToPath(new URL("../../../tools/fixtures/programs/correlate/", import.meta.url));
  const CORRELATE = ["-g", "-mllvm", "-profile-correlate=debug-info"];
  const built = scratchFolder();
  let expected: string;

  function buildAndRun(cwd, ...flags) {
    const sources = ["sorter.cpp", "route.cpp"].map((source) => join(programs, source));
    run("clang++-22", ["-fprofile-generate", "-mllvm", "-disable-vp", ...flags, ...sources, "-o", "prog"], { cwd });
    run("./prog", [], { cwd, env: { LLVM_PROFILE_FILE: "run.profraw" } });
    return cwd;
  }

  function splitOffDebugFile(cwd) {
    run("llvm-objcopy-22", ["--only-keep-debug", "prog", "prog.debug"], { cwd });
    run("llvm-objcopy-22", ["--strip-all", "--add-gnu-debuglink=prog.debug", "prog"], { cwd });
  }

  beforeAll(() => {
    expected = run("llvm-profdata-22", ["merge", "--text", "run.profraw"], { cwd: buildAndRun(scratchFolder()) });
    buildAndRun(built, ...CORRELATE, "-gz=zlib", "-Wl,--build-id");
  });

  test("one program built with and without correlation gives equal profiles", () => {
    expect(textOf(built, "--debug-info=prog", "run.profraw")).toBe(expected);
    const binary = buildAndRun(scratchFolder(), "-mllvm", "-profile-correlate=binary");
    expect(textOf(binary, "--binary-file=prog", "run.profraw")).toBe(expected);
  });

  test("show prints llvm-profdata's text", () => {
    const args = ["show", "--debug-info=prog", "--detailed-summary", "--show-prof-sym-list"];
    expect(profkit(args, { cwd: built }).stdout).toBe(run("llvm-profdata-22", args, { cwd: built }));
  });

  test.each([
    ["sha1", /another build: its build id/],
    ["none", /another build: its checksum/],
  ])("a debug link is followed and checked, with --build-id=%s", (style, staleMessage) => {
    const cwd = buildAndRun(scratchFolder(), ...CORRELATE, `-Wl,--build-id=${style}`);
    splitOffDebugFile(cwd);
    const args = ["--debug-info=prog", "run.profraw"];
    expect(textOf(cwd, ...args)).toBe(expected);
    mkdirSync(join(cwd, "symbols"));
    renameSync(join(cwd, "prog.debug"), join(cwd, "symbols", "prog.debug"));
    expect(refusal(cwd, ...args)).toContain("prog.debug, was not found");
    copyFileSync(join(built, "prog"), join(cwd, "prog.debug"));
    expect(refusal(cwd, ...args)).toMatch(staleMessage);
    expect(textOf(cwd, ...args, "--debug-file-directory=symbols")).toBe(expected);
  });

  test.each(["-gdwarf-4", "-gdwarf-5"])("a .dwp beside a stripped binary is read, with %s", (version) => {
    const cwd = buildAndRun(scratchFolder(), ...CORRELATE, version, "-gsplit-dwarf", "-Wl,--build-id");
    run("llvm-dwp-22", ["-e", "prog", "-o", "prog.dwp"], { cwd });
    for (const unit of ["prog-sorter.dwo", "prog-route.dwo"]) rmSync(join(cwd, unit));
    splitOffDebugFile(cwd);
    expect(textOf(cwd, "--debug-info=prog", "run.profraw")).toBe(expected);
  });
});
