// The guides' commands, run as they stand in a clean folder.
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { findProgram, lacks, run, scratchFolder } from "@profkit/testing";
import { expect, test } from "vitest";
import { userEnvironment } from "../src/packing.js";
import { ROOT } from "../src/repository.js";

const CLI = join(ROOT, "packages/cli/dist/profkit.js");
const C = "int main(int argc, char **argv) {\n  if (argc > 5)\n    return 1;\n  return 0;\n}\n";
const CRATE = {
  "Cargo.toml": '[package]\nname = "app"\nversion = "1.0.0"\nedition = "2021"\n',
  "src/main.rs": "fn main() {}\n#[test]\nfn runs() {\n    main();\n}\n",
};
const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** Runs the first block of commands under a heading. */
function follow(page, heading, files) {
  const [, commands] = /```sh\n(.*?)```/s.exec(read(page).split(`\n## ${heading}\n`)[1]);
  const [cwd, bin] = [scratchFolder(), scratchFolder()];
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  symlinkSync(CLI, join(bin, "profkit"));
  if (heading === "clang") symlinkSync(findProgram("clang-22"), join(bin, "clang"));
  const env = userEnvironment();
  return { cwd, printed: run("bash", ["-ec", commands], { cwd, env: { ...env, PATH: bin + delimiter + env.PATH } }) };
}

test("the README's first command prints a coverage report", () => {
  const [, words] = /^npm start -s -- (.*)$/m.exec(read("README.md"));
  expect(run(process.execPath, [CLI, ...words.split(" ")], { cwd: ROOT })).toMatch(/tides\.cpp .*\nTOTAL /s);
});

test.skipIf(lacks("clang-22", "cargo")).for([
  ["clang", { "tests.c": C }, "80.00%"],
  ["Rust", CRATE, "100.00%"],
])("the coverage guide takes %s to a report", ([heading, files, lines]) => {
  const { cwd, printed } = follow("docs/coverage.md", heading, files);
  expect(/^TOTAL.*/m.exec(printed)[0].split(/ +/)[9]).toBe(lines);
  expect(existsSync(join(cwd, "coverage/index.html"))).toBe(true);
});

test.skipIf(lacks("clang-22", "cargo")).for([
  ["clang", { "app.c": C }],
  ["rustc", CRATE],
])("the PGO guide builds with %s", ([heading, files]) => {
  const { cwd } = follow("docs/pgo.md", heading, files);
  expect(run(process.execPath, [CLI, "show", "--all-functions", "app.profdata"], { cwd })).toContain("main");
});

test("each link between pages leads to a file, and to a heading in it", () => {
  const anchorsOf = (text) =>
    Array.from(text.matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const leads = (page, path, anchor) => {
    const target = path === "" ? page : join(dirname(page), path);
    if (!existsSync(join(ROOT, target))) return false;
    return !anchor || anchorsOf(read(target.endsWith(".md") ? target : join(target, "README.md"))).includes(anchor);
  };
  const pages = run("git", ["ls-files", "*.md"], { cwd: ROOT }).trim().split("\n");
  const links = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)/g), ([, path, anchor]) => [
      page,
      path,
      anchor,
    ]),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((link) => !leads(...link))).toEqual([]);
});
