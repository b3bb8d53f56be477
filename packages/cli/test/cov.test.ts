import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, fixture, profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";

const FIXTURES = fixture("coverage");
const TIDES = ["tides-22.o", "-instr-profile=tides-22.profraw"];
const expected = (name) => readFileSync(join(FIXTURES, name), "utf8");
const cov = (words, cwd = FIXTURES) => profkit(["cov", ...words], { cwd });
const failing = (words, cwd = FIXTURES) => attempt(["cov", ...words], { cwd });
const filesIn = (lcov) => lcov.match(/(?<=^SF:).*/gm);

function copyOfFixtures() {
  const folder = scratchFolder();
  cpSync(FIXTURES, folder, { recursive: true });
  return folder;
}

function edit(path, change) {
  writeFileSync(path, change(readFileSync(path, "latin1")), "latin1");
}

describe("inputs", () => {
  test("raw files of mixed versions need no merge, and a folder gives the binaries that they name", () => {
    const cwd = copyOfFixtures();
    mkdirSync(join(cwd, "runs"));
    for (const name of ["tides-22.profraw", "tides-19.profraw"]) cpSync(join(cwd, name), join(cwd, "runs", name));
    symlinkSync("nowhere", join(cwd, "linked/dangling"));
    const one = cov(["export", "-format=lcov", "linked", "-instr-profile=runs"], cwd).stdout;
    expect(filesIn(one)).toEqual(["coverage/tides.cpp", "coverage/tides.h"]);
    expect(one).toContain("FNDA:2,main\n");
    const both = cov(["export", "-format=lcov", ".", "-instr-profile=runs", "-instr-profile=buoy-22.profraw"], cwd);
    expect(filesIn(both.stdout)).toEqual(["coverage/buoy.cpp", "coverage/tides.cpp", "coverage/tides.h"]);
  });

  test("MC/DC profiles of clang 18 keep their bitmaps beside later ones", () => {
    const words = ["report", "tides-18.o", "-show-mcdc-summary", "--json", "-instr-profile=tides-18.profraw"];
    const [alone, mixed] = [cov(words), cov([...words, "-instr-profile=tides-22.profraw"])];
    expect(JSON.parse(alone.stdout).totals.mcdc.total).toBe(3);
    expect(
      cov(["show", "tides-18.o", "-show-mcdc", ...words.slice(-1), "-instr-profile=tides-22.profraw"]).stdout,
    ).toContain("{ T,  F,  F  = F");
    expect(mixed.stderr).not.toContain("bitmaps");
  });

  test("a build id without its binary is named, and fatal on request", () => {
    const cwd = copyOfFixtures();
    const words = [
      "report",
      "linked/tides",
      "-instr-profile=tides-22.profraw",
      "-instr-profile=buoy-22.profraw",
      "-check-binary-ids",
    ];
    expect(failing(words, cwd)).toMatchObject({ status: 1, stderr: expect.stringContaining("62756f7900000002") });
    cpSync(join(cwd, "linked/buoy"), join(cwd, "debug/.build-id/62/756f7900000002.debug"));
    expect(cov([...words, "-debug-file-directory=debug"], cwd).stdout).toContain("buoy.cpp");
  });

  test.each([
    [["tides-22.profraw", TIDES[1]], /tides-22\.profraw: not an ELF/],
    [[fixture("pseudo-probe", "kiln-22"), TIDES[1]], /kiln-22: no coverage mapping/],
    [["containers/universal.o", TIDES[1]], /x86_64.*\n.*--arch/],
    [["absent", TIDES[1]], /absent: no such file/],
    [["tides-22.o", "-instr-profile=absent"], /absent: no such file/],
    [["tides-22.o", `-instr-profile=${devNull}`], /no input is usable.*\n.*LLVM_PROFILE_FILE/],
    [["tides-22.o"], /--instr-profile/],
    [[...TIDES, "-arch=arm64", "-arch=x86_64"], /--arch is given 2 times/],
    [[...TIDES, "--fail-under-changed=5"], /needs --changed-since/],
  ])("%j is refused", (words, message) => {
    expect(failing(["report", ...words])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });

  test("a bad record is named and skipped, or fatal with --strict", () => {
    const cwd = copyOfFixtures();
    // The region of `survey` that starts at 26:23 becomes one that ends before it starts.
    edit(join(cwd, "tides-22.o"), (bytes) => bytes.replace("\x01\x1a\x17\x02\x02", "\x01\x1a\x17\x00\x02"));
    const { stdout, stderr } = cov(["export", "-format=lcov", ...TIDES], cwd);
    expect(stderr).toMatch(/tides-22\.o: damaged coverage record left out: .*\n +_Z6surveyi\n/);
    expect(stdout).toMatch(/^FNDA:1,main$/m);
    expect(failing(["report", ...TIDES, "--strict"], cwd)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("_Z6surveyi"),
    });
  });

  test("an output never replaces an input", () => {
    expect(failing(["export", ...TIDES, "-o", "tides-22.o"], copyOfFixtures()).stderr).toContain("is an input");
  });
});

describe("sources", () => {
  test("a missing one is named, and changes no figure", () => {
    const cwd = copyOfFixtures();
    rmSync(join(cwd, "coverage/tides.h"));
    expect(cov(["report", ...TIDES], cwd).stdout).toBe(expected("tides-22.report"));
    expect(cov(["show", ...TIDES], cwd).stderr).toMatch(/cannot be read: no such file.*\n.*coverage\/tides\.h/);
    expect(failing(["report", ...TIDES, "--exclusion-comments"], cwd)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("tides.h"),
    });
  });

  test("one that changed since the build is named", () => {
    const cwd = copyOfFixtures();
    edit(join(cwd, "coverage/tides.cpp"), (text) => `\n${text}`);
    utimesSync(join(cwd, "tides-22.o"), 1000, 1000);
    const { stderr } = cov(["show", ...TIDES], cwd);
    expect(stderr).toMatch(/changed since the build: .*\n.*tides\.cpp:4\n/);
    expect(stderr).toMatch(/may have changed since the build.*\n.*tides\.h\n/);
  });

  test("they are chosen by path, by folder and by what ran", () => {
    const chosen = (...words) =>
      filesIn(cov(["export", "-format=lcov", ...TIDES, "-object=moor-rust.o", ...words]).stdout);
    expect(chosen("coverage/tides.h", "-sources", "coverage/moor.rs")).toEqual([
      "coverage/tides.h",
      "coverage/moor.rs",
    ]);
    expect(chosen("coverage", "--skip-untouched-files", "-ignore-filename-regex=\\.h$")).toEqual([
      "coverage/tides.cpp",
    ]);
  });

  test.each([
    "export -o coverage/tides.cpp",
    "export -format=lcov -ignore-filename-regex=h$ -o coverage/tides.h",
    "export -o link",
    "export -path-equivalence=coverage,moved -o moved/tides.h",
    "export -path-equivalence=coverage,moved -o coverage/tides.h",
    "report -o coverage/tides.h",
  ])("one that was not read is not overwritten by %s", (line) => {
    const cwd = copyOfFixtures();
    cpSync(join(cwd, "coverage"), join(cwd, "moved"), { recursive: true });
    symlinkSync("coverage/tides.h", join(cwd, "link"));
    const words = line.split(" ");
    const content = () => readFileSync(join(cwd, words.at(-1)), "utf8");
    const before = content();
    const { status, stderr } = failing([...words, ...TIDES], cwd);
    expect([status, stderr, content()]).toEqual([1, expect.stringContaining("is a source file"), before]);
  });

  test("an earlier export is replaced, even if they are out of reach", () => {
    const cwd = copyOfFixtures();
    writeFileSync(join(cwd, "out"), "earlier");
    cov(["export", ...TIDES, "-format=lcov", "-path-equivalence=coverage,out", "-o", "out"], cwd);
    expect(filesIn(readFileSync(join(cwd, "out"), "utf8"))).toHaveLength(2);
  });

  test("files of text stay inside their folder", () => {
    const cwd = copyOfFixtures();
    cov(
      [
        "show",
        ...TIDES,
        "-compilation-dir=../..",
        `-path-equivalence=../..,${cwd}`,
        "-o",
        "out",
        "-show-created-time=false",
      ],
      cwd,
    );
    expect(readFileSync(join(cwd, "out/coverage/__/__/coverage/tides.h.txt"), "utf8")).toMatch(
      /^Coverage Report\n.*tides\.h:\n {4}1\|/,
    );
    expect(readFileSync(join(cwd, "out/index.txt"), "utf8")).toBe(expected("tides-22.report"));
  });

  test("HTML is written to a folder", () => {
    const out = scratchFolder();
    cov(["show", ...TIDES, "-format=html", `-output-dir=${out}`]);
    expect(readFileSync(join(out, "index.html"), "utf8")).toMatch(/^<!doctype html>/);
  });
});

describe("gates", () => {
  // 23 of 35 lines are 65.714...%.
  test.each([
    ["lines=65.71", 0],
    ["lines=65.715", 1],
    ["functions=67", 1],
    ["regions=71%", 0],
    ["branches=72", 1],
  ])("--fail-under-%s exits with %i, after the output", (gate, status) => {
    const result = failing(["report", ...TIDES, `--fail-under-${gate}`]);
    expect(result).toMatchObject({ status, stdout: expected("tides-22.report") });
    expect(result.stderr.includes(`below --fail-under-${gate.replace("=", " ")}`)).toBe(status === 1);
  });

  test("having nothing to measure fails", () => {
    expect(failing(["report", ...TIDES, "-ignore-filename-regex=.", "--fail-under-lines=1"]).stderr).toContain(
      "no lines to measure",
    );
  });
});

describe("changed lines", () => {
  const DIFF = "--- a/coverage/tides.cpp\n+++ b/coverage/tides.cpp\n@@ -8,0 +9,2 @@\n+a\n+b\n";
  const withDiff = (words) => attempt(["cov", ...words, "--diff=-"], { cwd: FIXTURES, input: DIFF });

  test("come from a diff, have their own gate, and narrow an export", () => {
    const table = withDiff(["report", ...TIDES, "--fail-under-changed=51", "--fail-under-lines=60"]);
    expect(table.stdout).toMatch(/^coverage\/tides\.cpp +2 +1 +50\.00% {2}10$/m);
    expect(table).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: 50\.00% of the changed lines.*\n$/),
    });
    expect(withDiff(["export", "-format=lcov", ...TIDES]).stdout.match(/^(DA|LF|LH):.*/gm)).toEqual([
      "DA:9,12",
      "DA:10,0",
      "LF:2",
      "LH:1",
    ]);
  });

  test("are found in a build from another folder", () => {
    const { stdout } = withDiff(["report", ...TIDES, "-compilation-dir=/container/work", "--json"]);
    expect(JSON.parse(stdout).changes.lines).toEqual({ covered: 1, total: 2 });
  });

  test.skipIf(lacks("git"))("come from git, since the branch point and with untracked files", () => {
    const cwd = copyOfFixtures();
    const git = (...words) => run("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...words], { cwd });
    const source = join(cwd, "coverage/tides.cpp");
    edit(source, (text) => text.replace("level++;", "level--;"));
    git("init", "-b", "trunk");
    git("add", "coverage/tides.cpp");
    git("commit", "-m", "base");
    git("branch", "work");
    edit(source, (text) => text.replace("int sum =", "long sum ="));
    git("commit", "-am", "later on trunk");
    git("checkout", "work");
    git("config", "diff.noprefix", "true");
    edit(source, (text) => text.replace("level--;", "level++;"));
    const words = ["report", "../tides-22.o", "-instr-profile=../tides-22.profraw", "-compilation-dir=..", "--json"];
    const { changes } = JSON.parse(cov([...words, "--changed-since=trunk"], join(cwd, "linked")).stdout);
    expect(changes.files.map(({ lines }) => lines)).toEqual([
      { covered: 0, total: 1 },
      { covered: 10, total: 12 },
    ]);
    expect(failing(["report", ...TIDES, "--changed-since=--absent"], cwd)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--absent"),
    });
  });

  test.skipIf(lacks("git"))("include a source that git takes for binary, and a submodule's untracked files", () => {
    const cwd = copyOfFixtures();
    const git = (...words) => run("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...words], { cwd });
    const changed = (...words) => cov(["report", ...TIDES, "--json", ...words], cwd);
    const totals = () =>
      JSON.parse(changed("--changed-since=HEAD").stdout).changes.files.map(({ lines }) => lines.total);
    const source = join(cwd, "coverage/tides.cpp");
    writeFileSync(join(cwd, ".gitattributes"), "*.cpp -diff\n");
    edit(source, (text) => text.replace("level++;", "level--;"));
    git("init");
    git("add", "coverage");
    git("commit", "-m", "base");
    edit(source, (text) => text.replace("level--;", "level++;"));
    expect(totals()).toEqual([1]);
    git("diff", "--output=binary.diff");
    expect(changed("--diff=binary.diff").stderr).toMatch(/binary to the diff.*\n +coverage\/tides\.cpp\n/);

    git("rm", "-r", "--cached", "coverage");
    git("-C", "coverage", "init");
    git("-C", "coverage", "add", "tides.cpp");
    git("-C", "coverage", "commit", "-m", "inner");
    git("add", "coverage");
    git("commit", "-m", "submodule");
    expect(totals()).toEqual([12]);
    git("update-index", "--cacheinfo", `160000,${"1".repeat(40)},coverage`);
    git("commit", "-m", "a commit that the submodule lacks");
    expect(changed("--changed-since=HEAD").stderr).toMatch(/earlier commit of a submodule.*\n +coverage\n/);
  });
});

test("names are demangled on request, by profkit or by a program", () => {
  expect(cov(["export", "-format=lcov", ...TIDES, "--demangle"]).stdout).toContain("FNDA:1,int trend<int>(int, int)\n");
  const words = ["report", "-show-functions", ...TIDES];
  expect(cov([...words, "-Xdemangler=tr", "-Xdemangler=a-z", "-Xdemangler=A-Z"]).stdout).toMatch(/^MAIN /m);
  expect(failing([...words, "-Xdemangler=false"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("demangler false"),
  });
});

test("an option that means nothing to an output is named", () => {
  expect(cov(["export", ...TIDES, "-name=main"]).stderr).toContain("no effect on JSON: --name");
});

test.skipIf(lacks("genhtml", "xmllint"))("other tools read the exports", () => {
  const cwd = copyOfFixtures();
  cov(["export", ...TIDES, "-format=lcov", "-o", "lcov.info"], cwd);
  expect(run("genhtml", ["lcov.info", "-o", "html"], { cwd })).toMatch(/lines\.+: [\d.]+% \(\d+ of \d+ lines\)/);
  cov(["export", ...TIDES, "-format=cobertura", "-o", "coverage.xml"], cwd);
  const query = (path) => run("xmllint", ["--nonet", "--xpath", path, "coverage.xml"], { cwd }).trim();
  expect(query("count(//class/lines/line[@hits > 0])")).toBe(query("string(/coverage/@lines-covered)"));
  expect(query("string(//class[@filename='coverage/tides.h']/lines/line[@number=5]/@condition-coverage)")).toBe(
    "100% (2/2)",
  );
});
