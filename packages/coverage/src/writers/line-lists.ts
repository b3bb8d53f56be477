// Plain text that names lines.
import type { ChangedCoverage } from "../changed-lines.js";
import type { Coverage } from "../coverage.js";
import { formatRanges } from "../line-ranges.js";
import type { SourceFile, Tally } from "../model.js";
import { percentOf, twoDecimals } from "../summary.js";
import { shortPaths } from "./short-paths.js";

/** What {@link missedLinesText} lists. */
export interface MissedLinesOptions {
  /** The default is all. */
  readonly files?: readonly SourceFile[];
  readonly demangle?: (name: string) => string;
}

/** A row for each function with missed lines: its file, the lines and its name. They add up to the table's figure. */
export function missedLinesText(coverage: Coverage, options: MissedLinesOptions = {}): string {
  const { files = coverage.files, demangle = (name) => name } = options;
  const names = shortPaths(files.map(({ path }) => path));
  const rows = files.flatMap((file, index) =>
    coverage
      .missedLinesOf(file)
      .map((missed) => `${names[index]}: ${formatRanges(missed.lines)}  in ${demangle(missed.function.name)}\n`),
  );
  return rows.length > 0 ? `Missed lines:\n${rows.join("")}` : "No line was missed.\n";
}

/** A table of the files with changed code, which lists the changed lines that did not run. */
export function changedLinesTable({ files, lines }: ChangedCoverage): string {
  if (files.length === 0) return "No changed line has code.\n";
  const names = shortPaths(files.map(({ file }) => file.path));
  const width = names.reduce((widest, { length }) => Math.max(widest, length), 25);
  const row = (name: string, [total, missed, percent]: readonly string[], list = ""): string =>
    `${`${name.padEnd(width)}${total.padStart(16)}${missed.padStart(16)}${percent.padStart(10)}  ${list}`.trimEnd()}\n`;
  const cells = (tally: Tally): string[] => [
    `${tally.total}`,
    `${tally.total - tally.covered}`,
    `${twoDecimals(percentOf(tally))}%`,
  ];
  const header = row("Filename", ["Changed Lines", "Missed Lines", "Cover"], "Not Run");
  const rule = `${"-".repeat(header.length - 1)}\n`;
  const rows = files.map((file, index) => row(names[index], cells(file.lines), formatRanges(file.missed)));
  return header + rule + rows.join("") + rule + row("TOTAL", cells(lines));
}
