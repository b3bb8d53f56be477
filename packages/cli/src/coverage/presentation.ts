// What the flags say about names, colours and columns.
import { type Coverage, type Measure, otherLines, type SourceFile } from "@profkit/coverage";
import { decodeName, encodeText } from "@profkit/primitives";
import type { CoverageReport } from "@profkit/profiles/coverage";
import { describeError, isTerminal } from "@profkit/profiles/files";
import { CommandError } from "../failure.js";
import type { ColumnFlags, CoverageFlags } from "./options.js";

export type Demangle = (name: string) => string;

/** The demangler that the flags ask for. With `byDefault`, the built-in one needs no flag. */
export async function demanglerOf(
  flags: CoverageFlags,
  coverage: Coverage,
  byDefault = false,
): Promise<Demangle | undefined> {
  if (flags.Xdemangler) return externalDemangler(flags.Xdemangler, coverage);
  return flags.demangle || byDefault ? (await import("@profkit/binary/demangle")).demangle : undefined;
}

/** Runs a program once, which gets a name on each line and answers in kind. */
function externalDemangler([program, ...words]: readonly string[], coverage: Coverage): Demangle {
  const names = coverage.files.flatMap((file) => coverage.functionsOf(file).map(({ name }) => name));
  const input = encodeText(names.map((name) => `${name}\n`).join(""));
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status, stdout, error } = spawnSync(program, words, {
    input,
    maxBuffer: 2 ** 31,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = status === 0 ? decodeName(stdout).split(/\r?\n/).filter(Boolean) : [];
  if (status !== 0 || answers.length !== names.length) {
    const cause =
      status === 0
        ? `it gave ${answers.length} lines for ${names.length} names`
        : error
          ? describeError(error)
          : `exit status ${status}`;
    throw new CommandError(`the demangler ${program} failed: ${cause}`, { remedy: "--demangle needs no program." });
  }
  const demangled = new Map(names.map((name, index) => [name, answers[index]]));
  return (name) => demangled.get(name) ?? name;
}

export function usesColours({ useColor }: CoverageFlags, output: string): boolean {
  return useColor ?? (output === "-" && isTerminal(1) && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

export function measuresOf(flags: ColumnFlags): Measure[] {
  const shown = {
    regions: flags.showRegionSummary !== false,
    functions: true,
    instantiations: flags.showInstantiationSummary,
    lines: true,
    branches: flags.showBranchSummary !== false,
    mcdc: flags.showMcdcSummary,
  };
  return (Object.keys(shown) as Measure[]).filter((measure) => shown[measure]);
}

/** The files to write. If changes were asked for, they are the changed ones, and all their other lines are excluded. */
export function narrowedFiles({ coverage, files, changes, changedLines }: CoverageReport): readonly SourceFile[] {
  if (!changes) return files;
  for (const { file } of changes.files) {
    coverage.exclude(file, { lines: otherLines(changedLines?.get(file) ?? []), branches: [] });
  }
  return changes.files.map(({ file }) => file);
}
