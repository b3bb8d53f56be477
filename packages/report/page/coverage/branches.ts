import { type Decision, FALSE_FOLDED, type RangeRows, TRUE_FOLDED } from "@profkit/coverage";
import { decisionsOf } from "./decisions.js";
import type { FileData, ViewRef } from "./file-data.js";
import type { SourceRange } from "./source-text.js";

/** A condition. An outcome that the compiler proved impossible has no count. */
export interface Branch extends SourceRange {
  /** The index of the file that it is written in. */
  readonly file: number;
  whenTrue?: bigint;
  whenFalse?: bigint;
}

/** A use of a macro, with what it expands to in each instantiation. */
export interface MacroUse extends SourceRange {
  readonly expansions: ViewRef[];
}

/** The conditions of some views. Those at one place, as in a template's instantiations, are summed. */
export function branchesOf(refs: readonly ViewRef[]): Branch[] {
  const branches = new Map<string, Branch>();
  for (const { views, index } of refs) {
    const { starts, trueCounts, falseCounts, flags } = views.branches;
    for (let row = starts[index]; row < starts[index + 1]; row++) {
      const branch = entryAt(
        branches,
        views.branches,
        row,
        (range): Branch => ({ ...range, file: views.files[index] }),
      );
      if (!(flags[row] & TRUE_FOLDED)) branch.whenTrue = (branch.whenTrue ?? 0n) + trueCounts[row];
      if (!(flags[row] & FALSE_FOLDED)) branch.whenFalse = (branch.whenFalse ?? 0n) + falseCounts[row];
    }
  }
  return [...branches.values()].filter((branch) => outcomesOf([branch]).length > 0);
}

export function macroUsesOf(file: FileData, refs: readonly ViewRef[]): MacroUse[] {
  const uses = new Map<string, MacroUse>();
  for (const { views, index } of refs) {
    const { starts } = views.expansions;
    for (let row = starts[index]; row < starts[index + 1]; row++) {
      const use = entryAt(uses, views.expansions, row, (range): MacroUse => ({ ...range, expansions: [] }));
      use.expansions.push(file.expansionOf(views, row));
    }
  }
  return [...uses.values()];
}

/** What lies in a macro, and in the macros that it uses. */
export function contentOf(file: FileData, use: MacroUse): { branches: Branch[]; decisions: Decision[] } {
  const uses = [use];
  for (const { expansions } of uses) uses.push(...macroUsesOf(file, expansions));
  return {
    branches: uses.flatMap(({ expansions }) => branchesOf(expansions)),
    decisions: uses.flatMap(({ expansions }) => decisionsOf(expansions)),
  };
}

/** The count of each outcome that is possible. */
export function outcomesOf(branches: readonly Branch[]): bigint[] {
  return branches.flatMap(({ whenTrue, whenFalse }) => [whenTrue, whenFalse].filter((count) => count !== undefined));
}

function entryAt<Entry>(
  entries: Map<string, Entry>,
  { lines, columns, endLines, endColumns }: RangeRows,
  row: number,
  create: (range: SourceRange) => Entry,
): Entry {
  const key = `${lines[row]} ${columns[row]} ${endLines[row]} ${endColumns[row]}`;
  const entry =
    entries.get(key) ??
    create({ line: lines[row], column: columns[row], endLine: endLines[row], endColumn: endColumns[row] });
  entries.set(key, entry);
  return entry;
}
