import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { writeLcov } from "../src/index.js";
import { coverageOf, written } from "./fixtures.js";

/** Builds and runs each program. The result reports on some of them, with the profiles of all. */
function built(sources, programs) {
  const cwd = scratchFolder();
  for (const [path, text] of Object.entries(sources)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  for (const [name, words] of Object.entries(programs)) {
    run("clang-19", ["-fprofile-instr-generate", "-fcoverage-mapping", ...words, "-o", name], { cwd });
    run(`./${name}`, [], { cwd, env: { LLVM_PROFILE_FILE: `${name}.profraw` } });
  }
  return (binaries, options = {}) => {
    const warnings = [];
    const onWarning = ({ input, functionName, message }) => warnings.push(`${input} ${functionName}: ${message}`);
    const profiles = Object.keys(programs).map((name) => `${name}.profraw`);
    const lcov = written(writeLcov, coverageOf(binaries, profiles, { ...options, onWarning }, cwd));
    return { warnings, calls: lcov.match(/(?<=^FNDA:).*/gm) };
  };
}

describe.skipIf(lacks("clang-19"))("functions of one name", () => {
  test("a placeholder does not hide the function of a later binary", () => {
    // So many statements make the hash a digest, and this one has bit 60 set.
    const report = built(
      {
        "gauge.h": `inline int gauge(int x) {\n${"  if (x == 1) x++;\n".repeat(11)}  return x;\n}\n`,
        "idle.cpp": '#include "gauge.h"\nint main() { return 0; }\n',
        "busy.cpp": '#include "gauge.h"\nint main() { return gauge(1) ? 0 : 1; }\n',
      },
      { idle: ["idle.cpp"], busy: ["busy.cpp"] },
    );
    const right = { warnings: [], calls: ["1,main", "1,_Z5gaugei", "1,main"] };
    expect(report(["idle", "busy"])).toEqual(right);
    expect(report(["idle", "idle", "busy", "idle", "busy"])).toEqual(right);
    expect(report(["busy", "idle"])).toEqual(right);
    expect(report(["idle", "busy"], { llvmRelease: 19 })).toEqual({
      warnings: [expect.stringMatching(/^busy _Z5gaugei: counts left out/)],
      calls: ["1,main", "0,_Z5gaugei", "1,main"],
    });
  });

  test("a static function whose mapping the linker dropped is named", () => {
    const report = built(
      {
        "a/util.c":
          "static int step(int x) { return x ? 0 : 1; }\nint b(void);\nint main() { return step(1) + b(); }\n",
        "b/util.c": "static int step(int x) { while (x) x--; return x; }\nint b(void) { return step(2); }\n",
      },
      { both: ["a/util.c", "b/util.c"] },
    );
    expect(report(["both"]).warnings).toEqual([expect.stringMatching(/^both util\.c:step: counts left out/)]);
  });

  test("a second build of a function is named, but not the main of a program that was not given", () => {
    const report = built(
      { "mode.c": "int main(int n, char **v) {\n#ifdef LOOP\n  while (n) n--;\n#endif\n  return 0;\n}\n" },
      { plain: ["mode.c"], loop: ["-DLOOP", "mode.c"] },
    );
    expect(report(["plain", "loop"]).warnings).toEqual([expect.stringMatching(/^loop main: counts left out/)]);
    expect(report(["plain"]).warnings).toEqual([]);
  });

  test("two that share a record are named", () => {
    const main = "int main() { return 0; }\n";
    const report = built({ "one.c": main, "two.c": main }, { one: ["one.c"], two: ["two.c"] });
    expect(report(["one", "two"]).warnings).toEqual([expect.stringMatching(/^two main: counts are mixed/)]);
  });

  test("one with a hash of 0 is not taken for a placeholder", () => {
    const sources = { "bare.c": "int main() {}\n", "other.c": "int main() { return 0; }\n" };
    const cwd = scratchFolder();
    for (const [path, text] of Object.entries(sources)) {
      writeFileSync(join(cwd, path), text);
      run("clang-19", ["-fprofile-instr-generate", "-fcoverage-mapping", path, "-o", path.slice(0, -2)], { cwd });
    }
    run("./other", [], { cwd, env: { LLVM_PROFILE_FILE: "other.profraw" } });
    const warnings = [];
    coverageOf(["bare", "other"], ["other.profraw"], { onWarning: (warning) => warnings.push(warning) }, cwd);
    expect(warnings).toMatchObject([{ code: "hash-mismatch", functionName: "main", input: "bare" }]);
  });
});
