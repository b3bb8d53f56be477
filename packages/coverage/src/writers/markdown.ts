import type { ChangedCoverage } from "../changed-lines.js";
import type { Coverage } from "../coverage.js";
import { formatRanges } from "../line-ranges.js";
import type { LineRange, SourceFile, Summary, Tally } from "../model.js";
import { type Measure, percentOf, sumSummaries, twoDecimals } from "../summary.js";
import { commonFolder } from "./short-paths.js";

/** What {@link markdownSummary} says. */
export interface MarkdownOptions {
  /** The default is all. */
  readonly files?: readonly SourceFile[];
  /** The default is "Coverage". */
  readonly title?: string;
  readonly changes?: ChangedCoverage;
  /** Leave out the table of files. */
  readonly summaryOnly?: boolean;
  /** List each file's missed lines. */
  readonly missedLines?: boolean;
}

const TITLES = { lines: "Lines", functions: "Functions", regions: "Regions", branches: "Branches", mcdc: "MC/DC" };
// Two tables of this size fit the 65,536 characters of a comment on GitHub.
const MAX_TABLE_LENGTH = 30_000;
const MAX_RANGES = 30;

/** A summary for a pull request: the totals, the changed lines, and the files with the most missed lines first. */
export function markdownSummary(coverage: Coverage, options: MarkdownOptions = {}): string {
  const { files = coverage.files, title = "Coverage", changes } = options;
  const folder = commonFolder(files.map(({ path }) => path));
  const nameOf = ({ path }: SourceFile): string => plain(path.startsWith(folder) ? path.slice(folder.length) : path);
  const total = sumSummaries(files.map((file) => coverage.summaryOf(file)));
  const measures = (Object.keys(TITLES) as (keyof typeof TITLES)[]).filter(
    (one) => one === "lines" || total[one].total > 0,
  );
  const titles = measures.map((measure) => TITLES[measure]);
  const sections = [`## ${plain(title)}\n`, table(titles, [cellsOf(total, measures)])];
  if (changes) sections.push(changesSection(changes, nameOf));
  if (!options.summaryOnly) {
    const missedOf = (file: SourceFile): number => missedIn(coverage.summaryOf(file).lines);
    const listed = files
      .filter((file) => coverage.summaryOf(file).lines.total > 0)
      .sort((a, b) => missedOf(b) - missedOf(a));
    const rows = listed.map((file) => [
      nameOf(file),
      ...cellsOf(coverage.summaryOf(file), measures),
      ...(options.missedLines ? [someRanges(coverage.missedLinesOf(file).flatMap(({ lines }) => lines))] : []),
    ]);
    const body = table(["File", ...titles, ...(options.missedLines ? ["Not run"] : [])], rows);
    sections.push(`<details><summary>${countOfFiles(rows.length)}</summary>\n\n${body}\n</details>\n`);
  }
  return sections.join("\n");
}

function changesSection({ lines, files }: ChangedCoverage, nameOf: (file: SourceFile) => string): string {
  if (files.length === 0) return "No changed line has code.\n";
  const rows = files
    .toSorted((a, b) => missedIn(b.lines) - missedIn(a.lines))
    .map((changed) => [nameOf(changed.file), cellOf(changed.lines), someRanges(changed.missed)]);
  return `### Changed lines: ${cellOf(lines)}\n\n${table(["File", "Changed lines", "Not run"], rows)}`;
}

function table(titles: readonly string[], rows: readonly string[][]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |\n`;
  let text = line(titles) + line(titles.map((title) => (title === "File" || title === "Not run" ? ":--" : "--:")));
  for (const [index, row] of rows.entries()) {
    if (text.length > MAX_TABLE_LENGTH) return `${text}\nAnd ${countOfFiles(rows.length - index)} more.\n`;
    text += line(row);
  }
  return text;
}

function cellsOf(summary: Summary, measures: readonly Measure[]): string[] {
  return measures.map((measure) => cellOf(summary[measure]));
}

function cellOf(tally: Tally): string {
  return tally.total === 0 ? "-" : `${twoDecimals(percentOf(tally))}% (${tally.covered}/${tally.total})`;
}

function missedIn({ covered, total }: Tally): number {
  return total - covered;
}

function countOfFiles(count: number): string {
  return count === 1 ? "1 file" : `${count} files`;
}

function someRanges(ranges: readonly LineRange[]): string {
  return formatRanges(ranges.slice(0, MAX_RANGES)) + (ranges.length > MAX_RANGES ? ", …" : "");
}

/** Text that Markdown, HTML and GitHub's mentions leave alone. An underscore inside a word marks nothing. */
function plain(text: string): string {
  const special = /[^\p{L}\p{N} ./,+=_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
  return text.replace(special, (character) => `&#${character.codePointAt(0)};`);
}
