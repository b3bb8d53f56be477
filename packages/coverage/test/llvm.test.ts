import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { fileTable, functionTables, writeJson, writeLcov } from "../src/index.js";
import { coverageOf, shown, written } from "./fixtures.js";
import { generatedProgram } from "./generated-program.js";

const SEEDS = Number(process.env.PROFKIT_SEEDS ?? 2);

/** Before 21, llvm-cov numbers a line's branches after an unstable sort. */
function unnumbered(lcov) {
  return lcov
    .replace(/^BRDA:(\d+),\d+,\d+,(.+)\nBRDA:\1,\d+,\d+,(.+)$/gm, "BRDA:$1,$2,$3")
    .split("end_of_record\n")
    .map((record) => record.split("\n").sort());
}

describe.each([14, 16, 19, 22])("beside llvm-cov %i", (release) => {
  const tools = ["clang++", "llvm-profdata", "llvm-cov"].map((name) => `${name}-${release}`);
  const [compiler, profdata, cov] = tools;

  test.skipIf(lacks(...tools)).each(Array.from({ length: SEEDS }, (_, index) => 100 * release + index))(
    "generated program %i",
    (seed) => {
      const cwd = scratchFolder();
      for (const [name, text] of Object.entries(generatedProgram(seed))) writeFileSync(join(cwd, name), text);
      const mcdc = release >= 18;
      const flags = [
        "-std=c++17",
        "-w",
        "-fprofile-instr-generate",
        "-fcoverage-mapping",
        "-fcoverage-compilation-dir=.",
      ];
      run(compiler, [...flags, ...(mcdc ? ["-fcoverage-mcdc"] : []), "main.cpp", "-o", "program"], { cwd });
      run("./program", [], { cwd, env: { LLVM_PROFILE_FILE: "run.profraw" } });
      run(profdata, ["merge", "-sparse", "run.profraw", "-o", "run.profdata"], { cwd });
      const llvm = (...words) => run(cov, [...words, "program", "-instr-profile=run.profdata"], { cwd });
      const coverage = coverageOf(["program"], ["run.profraw"], {}, cwd);
      const byItem = (json) => json.replaceAll("],", "],\n");

      expect(coverage.llvmRelease).toBe(release);
      expect.soft(byItem(written(writeJson, coverage))).toBe(byItem(llvm("export")));
      const comparable = release >= 21 ? (text) => text : unnumbered;
      expect.soft(comparable(written(writeLcov, coverage))).toEqual(comparable(llvm("export", "-format=lcov")));
      expect
        .soft(
          fileTable(coverage, { measures: ["regions", "functions", "instantiations", "lines", "branches", "mcdc"] }),
        )
        .toBe(llvm("report", "-show-instantiation-summary", ...(mcdc ? ["-show-mcdc-summary"] : [])));
      const everything = { expansions: true, branches: "percent", mcdc, regionCounts: true, colours: true };
      const words = ["-show-expansions", "-show-branches=percent", "-show-line-counts-or-regions", "-use-color"];
      expect.soft(shown(coverage, everything, cwd)).toBe(llvm("show", ...words, ...(mcdc ? ["-show-mcdc"] : [])));

      const absolute = coverageOf(["program"], ["run.profdata"], { compilationDirectory: cwd }, cwd);
      const table = ["report", "-show-functions", `-compilation-dir=${cwd}`, "program", "-instr-profile=run.profdata"];
      expect
        .soft(functionTables(absolute))
        .toBe(run(cov, [...table, ...absolute.files.map(({ path }) => path)], { cwd }));
    },
  );
});
