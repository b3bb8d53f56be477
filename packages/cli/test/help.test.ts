import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, PROFKIT, profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../src/command-table.js";

const NAMES = COMMANDS.map(({ name }) => name);
const RUNS = fileURLToPath(new URL("../../../examples/runs", import.meta.url));
const widest = (text) => Math.max(...text.split("\n").map((line) => line.length));
const inTerminalOf = (columns) => ({ env: { ...process.env, COLUMNS: String(columns) } });

describe("help", () => {
  test("lists every command under a job", () => {
    const { stdout } = profkit(["--help"], inTerminalOf(80));
    expect(NAMES.filter((name) => !stdout.includes(`\n  ${name}  `))).toEqual([]);
    expect(stdout).toContain("\nLine coverage:\n");
    expect(widest(stdout)).toBeLessThanOrEqual(80);
  });

  test.each(NAMES)("of %s fits the terminal, and has an example and the options for messages", (name) => {
    const { stdout } = profkit(["help", ...name.split(" ")], inTerminalOf(80));
    expect(widest(stdout)).toBeLessThanOrEqual(80);
    for (const part of [`Usage: profkit ${name}`, "--quiet", "--verbose", "\nExample"]) expect(stdout).toContain(part);
  });

  test("is the same by either spelling, and follows the terminal's width", () => {
    const narrow = profkit(["merge", "--help"], inTerminalOf(70)).stdout;
    expect(profkit(["help", "merge"], inTerminalOf(70)).stdout).toBe(narrow);
    expect(widest(narrow)).toBeLessThanOrEqual(70);
    expect(widest(profkit(["help", "merge"], inTerminalOf(110)).stdout)).toBeGreaterThan(80);
  });
});

test.skipIf(process.platform === "win32").each([
  ["llvm-cov-19", ["report", "--help"], "--instr-profile"],
  ["llvm-profgen", ["--help"], "--perfscript"],
  ["llvm-profdata", ["merge", "--help"], "--weighted-input"],
])("a link named %s takes that tool's command line", (name, words, option) => {
  const link = join(scratchFolder(), name);
  symlinkSync(PROFKIT, link);
  expect(run(process.execPath, [link, ...words])).toContain(option);
});

test("--quiet leaves only errors, and --verbose names the inputs", () => {
  const cwd = scratchFolder();
  const merge = (...words) => attempt(["merge", RUNS, "-o", "out.profdata", ...words], { cwd });
  const plain = merge("--sparse", "-o", "other.profdata").stderr;
  expect(plain).toContain("warning:");
  expect(plain).not.toContain("clang-22.profraw\n");
  expect(merge("--quiet", "-o", "other.profdata")).toMatchObject({ status: 0, stderr: "" });
  expect(merge("--quiet", "missing.profraw").stderr).toMatch(/^error: missing.profraw/);
  const { stderr } = merge("--verbose");
  for (const release of [19, 22, 23]) expect(stderr).toContain(`clang-${release}.profraw`);
});

// Each gives what the shell offers at the end of a line.
const SHELLS = {
  bash: (script, line) =>
    run("bash", [
      "-c",
      `source "$1"; read -ra COMP_WORDS <<< "$2"; COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _profkit; echo "\${COMPREPLY[@]}"`,
      "bash",
      script,
      line,
    ]),
  fish: (script, line) => run("fish", ["--no-config", "-c", "source $argv[1]; complete -C $argv[2]", script, line]),
  // zsh completes only in its line editor, so that runs in a terminal of its own.
  zsh: (script, line) =>
    run(
      "zsh",
      [
        "-fc",
        `zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "autoload compinit; compinit -uD; source $1; profkit() { print -r -- OFFERED:\\$@[-1]:END }"
        zpty -w shell "$2"$'\\t'
        zpty -r shell said '*OFFERED:[^$]*:END*'
        print -r -- \${\${said##*OFFERED:}%%:END*}`,
        "zsh",
        script,
        line,
      ],
      { timeout: 60_000 },
    ),
};

describe.each(Object.keys(SHELLS))("completion in %s", (shell) => {
  test.skipIf(lacks(shell)).each([
    ["profkit mer", "merge"],
    ["profkit cov ex", "export"],
    ["profkit merge a.profraw --spa", "--sparse"],
    ["profkit cov export --format cob", "cobertura"],
  ])("%s", (line, word) => {
    const script = join(scratchFolder(), "completion");
    writeFileSync(script, profkit(["completion", shell]).stdout);
    expect(SHELLS[shell](script, line).trim().split("\t")[0]).toBe(word);
  });
});

test.skipIf(lacks("groff"))("the man page has every command, and groff has no complaint", () => {
  const page = join(scratchFolder(), "profkit.1");
  writeFileSync(page, profkit(["man"]).stdout);
  expect(run("sh", ["-c", 'groff -man -ww -z -Tutf8 "$0" 2>&1', page])).toBe("");
  const text = run("groff", ["-man", "-Tascii", "-P-cbou", page]);
  expect(NAMES.filter((name) => !text.includes(`\n   ${name}\n`))).toEqual([]);
  expect(text).toContain("--fail-under-lines");
});
