// The tables of `llvm-cov report`.
import { encodeText } from "@profkit/primitives";
import type { Coverage } from "../coverage.js";
import type { CoveredFunction, SourceFile, Summary, Tally } from "../model.js";
import { SINCE } from "../releases.js";
import { type Measure, percentOf, sumSummaries, twoDecimals } from "../summary.js";
import { type Colour, paint } from "./paint.js";
import { shortPaths } from "./short-paths.js";

/** What the tables show. */
export interface TableOptions {
  /** The default is all. */
  readonly files?: readonly SourceFile[];
  /** Which columns. The default is those of llvm-cov: all but instantiations and MC/DC. */
  readonly measures?: readonly Measure[];
  /** Counts only the functions that pass. */
  readonly functionFilter?: (candidate: CoveredFunction) => boolean;
  readonly demangle?: (name: string) => string;
  readonly colours?: boolean;
}

interface Columns {
  readonly measure: Measure;
  /** For the total, the missed and the percentage. */
  readonly titles: readonly [string, string, string];
  readonly widths: readonly [number, number, number];
}

const FILE_COLUMNS: readonly Columns[] = [
  { measure: "regions", titles: ["Regions", "Missed Regions", "Cover"], widths: [12, 18, 10] },
  { measure: "functions", titles: ["Functions", "Missed Functions", "Executed"], widths: [12, 18, 10] },
  { measure: "instantiations", titles: ["Instantiations", "Missed Insts.", "Executed"], widths: [16, 16, 10] },
  { measure: "lines", titles: ["Lines", "Missed Lines", "Cover"], widths: [12, 18, 10] },
  { measure: "branches", titles: ["Branches", "Missed Branches", "Cover"], widths: [12, 18, 10] },
  { measure: "mcdc", titles: ["MC/DC Conditions", "Missed Conditions", "Cover"], widths: [20, 21, 10] },
];

const FUNCTION_COLUMNS: readonly Columns[] = [
  { measure: "regions", titles: ["Regions", "Miss", "Cover"], widths: [10, 8, 8] },
  { measure: "lines", titles: ["Lines", "Miss", "Cover"], widths: [10, 8, 8] },
  { measure: "branches", titles: ["Branches", "Miss", "Cover"], widths: [10, 8, 8] },
  { measure: "mcdc", titles: ["MC/DC Conditions", "Miss", "Cover"], widths: [20, 8, 8] },
];

const DEFAULT_MEASURES: readonly Measure[] = ["regions", "functions", "lines", "branches"];
const MIN_NAME_WIDTH = 25;
const GOOD_PERCENT = 80;

/** One row for each file, and the total. */
export function fileTable(coverage: Coverage, options: TableOptions = {}): string {
  const { files = coverage.files, functionFilter, colours } = options;
  const columns = chosen(FILE_COLUMNS, coverage, options);
  const names = shortPaths(files.map(({ path }) => path));
  const nameWidth = names.reduce((width, name) => Math.max(width, widthOf(name)), MIN_NAME_WIDTH);
  const rows = files.map((file, index) => ({ name: names[index], summary: coverage.summaryOf(file, functionFilter) }));
  const row = ({ name, summary }: { name: string; summary: Summary }): string =>
    `${padded(name, nameWidth)}${columns.map((one) => fileCells(one, summary, colours)).join("")}\n`;
  const empty = functionFilter ? [] : rows.filter(({ summary }) => summary.functions.total === 0);
  // Older releases draw their rules for hidden columns too.
  const ruled = coverage.llvmRelease < SINCE.fittedRules ? available(FILE_COLUMNS, coverage) : columns;
  return [
    header("Filename", nameWidth, columns) + rule(nameWidth, ruled),
    ...rows.filter(({ summary }) => summary.functions.total > 0).map(row),
    ...(empty.length > 0 ? ["\nFiles which contain no functions:\n", ...empty.map(row)] : []),
    rule(nameWidth, ruled) + row({ name: "TOTAL", summary: sumSummaries(rows.map(({ summary }) => summary)) }),
  ].join("");
}

/** A table for each file, with a row for each function. */
export function functionTables(coverage: Coverage, options: TableOptions = {}): string {
  const { files = coverage.files, functionFilter = () => true, demangle = (name) => name, colours } = options;
  const columns = chosen(FUNCTION_COLUMNS, coverage, {
    measures: ["regions", ...(options.measures ?? DEFAULT_MEASURES)],
  });
  const ruled = coverage.llvmRelease < SINCE.fittedRules ? available(FUNCTION_COLUMNS, coverage) : columns;
  let nameWidth = MIN_NAME_WIDTH;
  const tables = files.map((file) => {
    const rows = coverage
      .functionsOf(file)
      .filter(functionFilter)
      .map(({ name, summary }) => ({ name: demangle(name), summary }));
    nameWidth = rows.reduce((width, { name }) => Math.max(width, widthOf(name)), nameWidth);
    const row = ({ name, summary }: { name: string; summary: Summary }): string =>
      `${padded(name, nameWidth)}${columns.map((one) => functionCells(one, summary, colours)).join("")}\n`;
    const total = row({ name: "TOTAL", summary: sumSummaries(rows.map(({ summary }) => summary)) });
    const line = rule(nameWidth, ruled);
    const body = rows.length > 0 ? rows.map(row).join("") + line + total : "";
    return `File '${file.path}':\n${header("Name", nameWidth, columns)}${line}${body}`;
  });
  return tables.join("\n");
}

function available(columns: readonly Columns[], { llvmRelease }: Coverage): Columns[] {
  const since: Partial<Record<Measure, number>> = { branches: SINCE.branches, mcdc: SINCE.mcdc };
  return columns.filter(({ measure }) => llvmRelease >= (since[measure] ?? 0));
}

function chosen(
  columns: readonly Columns[],
  coverage: Coverage,
  { measures = DEFAULT_MEASURES }: TableOptions,
): Columns[] {
  return available(columns, coverage).filter(({ measure }) => measures.includes(measure));
}

function header(title: string, nameWidth: number, columns: readonly Columns[]): string {
  const cells = columns.flatMap(({ titles, widths }) => titles.map((text, index) => text.padStart(widths[index])));
  return `${title.padEnd(nameWidth)}${cells.join("")}\n`;
}

function rule(nameWidth: number, columns: readonly Columns[]): string {
  return `${"-".repeat(columns.flatMap(({ widths }) => widths).reduce((a, b) => a + b, nameWidth))}\n`;
}

function fileCells({ measure, widths }: Columns, summary: Summary, colours?: boolean): string {
  const tally = summary[measure];
  const colour = colours && colourOf(tally);
  const isAboutFunctions = measure === "functions" || measure === "instantiations";
  return (
    `${tally.total}`.padStart(widths[0]) +
    paint(`${tally.total - tally.covered}`.padStart(widths[1]), !isAboutFunctions && colour) +
    (tally.total > 0 ? paint(percentCell(tally, widths[2]), colour) : "-".padStart(widths[2]))
  );
}

function functionCells({ measure, widths }: Columns, summary: Summary, colours?: boolean): string {
  const tally = summary[measure];
  const colour = colours && colourOf(tally);
  return (
    `${tally.total}`.padStart(widths[0]) +
    paint(`${tally.total - tally.covered}`.padStart(widths[1]), colour) +
    paint(percentCell(tally, widths[2]), colour)
  );
}

function percentCell(tally: Tally, width: number): string {
  return `${twoDecimals(percentOf(tally))}%`.padStart(width);
}

function colourOf(tally: Tally): Colour {
  if (tally.covered === tally.total) return "green";
  return percentOf(tally) >= GOOD_PERCENT ? "yellow" : "red";
}

// llvm-cov pads by bytes.
function widthOf(name: string): number {
  return /^[ -~]*$/.test(name) ? name.length : encodeText(name).length;
}

function padded(name: string, width: number): string {
  return name + " ".repeat(width - widthOf(name));
}
