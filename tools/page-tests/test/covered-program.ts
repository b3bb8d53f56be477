import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openBinaries } from "@profkit/binary";
import { readCoverage } from "@profkit/coverage";
import { readProfile } from "@profkit/instrprof-format";
import { run, scratchFolder } from "@profkit/testing";
import { HOSTILE } from "@profkit/testing/heap-yaml";

const MAIN = [
  `#include "lib/deep/pick.h" // ${HOSTILE} \u202e`,
  '#include "lib/deep/long.h"',
  "",
  "int twice(int n) { return 2 * n; }",
  "",
  "int judge(int n) {",
  "\tn = CLAMP(n);",
  "\tif (n > 0 && n < 9)",
  '\t\treturn sizeof "naïve 😀" < unsigned(n) ? twice(n) : n;',
  "\treturn 0;",
  "}",
  "int main() {",
  "\tlengthy(0);",
  "\treturn judge(-1) + judge(1) + judge(2) + pick(0) + pick(1) + pick(0L) < 0;",
  "}",
];

/** Lines of main.cpp. */
export const LINE = { unused: 4, macro: 7, decision: 8, partly: 9 };

const longLine = (line) => (line % 700 === 699 ? "  if (n < 0)" : "  n++;");

export const SOURCES = {
  "main.cpp": MAIN.join("\r\n"),
  "lib/deep/pick.h": `#define LEAST(n) (n < 0 ? 0 : n)
#define CLAMP(n) (n > 9 ? 9 : LEAST(n))
template <class T> T pick(T n) {
  if (n > 0)
    return n;
  return 1;
}
`,
  "lib/deep/long.h": ["void lengthy(int n) {", ...Array.from({ length: 1500 }, (_, at) => longLine(at + 2)), "}"].join(
    "\n",
  ),
};

/** Compiles and runs the sources, and gives their coverage beside llvm-cov's. */
export function buildCovered() {
  const cwd = scratchFolder();
  for (const [path, text] of Object.entries(SOURCES)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const flags = ["-fprofile-instr-generate=app.profraw", "-fcoverage-mapping", "-fcoverage-mcdc"];
  run("clang-22", [...flags, "main.cpp", "-o", "app"], { cwd });
  run(join(cwd, "app"), [], { cwd });
  run("llvm-profdata-22", ["merge", "app.profraw", "-o", "app.profdata"], { cwd });
  const exported = (...args) => run("llvm-cov-22", ["export", "app", "-instr-profile=app.profdata", ...args], { cwd });
  return {
    coverage: readCoverage(openBinaries(readFileSync(join(cwd, "app"))), [
      readProfile(readFileSync(join(cwd, "app.profraw"))),
    ]),
    totals: JSON.parse(exported("-summary-only")).data[0].totals,
    /** `line,count` for each line of code. */
    linesOf: (path) => exported("-format=lcov", path).match(/(?<=^DA:).*/gm),
  };
}
