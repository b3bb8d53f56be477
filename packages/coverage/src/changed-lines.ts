import type { Coverage } from "./coverage.js";
import { joinRanges, rangesOfLines } from "./line-ranges.js";
import type { LineRange, SourceFile, Tally } from "./model.js";
import { sumTallies } from "./summary.js";

/** How the changed lines of one file fared. Only lines with code count. */
export interface ChangedFile {
  readonly file: SourceFile;
  readonly lines: Tally;
  readonly missed: readonly LineRange[];
}

/** The coverage of changed lines alone. */
export interface ChangedCoverage {
  readonly lines: Tally;
  /** Those with changed code, in path order. */
  readonly files: readonly ChangedFile[];
}

/** Counts the changed lines that ran, in any instantiation. */
export function coverageOfChanges(
  coverage: Coverage,
  changes: ReadonlyMap<SourceFile, readonly LineRange[]>,
): ChangedCoverage {
  const files = Array.from(changes, ([file, ranges]) => changedFile(coverage, file, joinRanges(ranges)))
    .filter(({ lines }) => lines.total > 0)
    .sort((a, b) => a.file.index - b.file.index);
  return { lines: sumTallies(files.map(({ lines }) => lines)), files };
}

function changedFile(coverage: Coverage, file: SourceFile, ranges: readonly LineRange[]): ChangedFile {
  const { lines, counts } = coverage.viewFile(file).lines;
  const missed: number[] = [];
  let [total, row] = [0, 0];
  for (const { first, last } of ranges) {
    while (row < lines.length && lines[row] < first) row++;
    for (; row < lines.length && lines[row] <= last; row++, total++) {
      if (counts[row] === 0n) missed.push(lines[row]);
    }
  }
  return { file, lines: { covered: total - missed.length, total }, missed: rangesOfLines(missed) };
}
