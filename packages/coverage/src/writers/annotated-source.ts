// The text of `llvm-cov show`.
import type { Coverage } from "../coverage.js";
import { HAS_SEVERAL_REGIONS } from "../flags.js";
import type { CoveredFunction, SourceFile, ViewRows, Views, Write } from "../model.js";
import { SINCE } from "../releases.js";
import { sourceLines } from "../sources/source-lines.js";
import { branchLine, decisionLines, shortCount } from "./annotations.js";
import { TextOutput } from "./output.js";
import { paint } from "./paint.js";
import { type LineSegments, putColoured, regionMarkers } from "./source-line.js";

/** What {@link SourceAnnotator} shows. */
export interface AnnotationOptions {
  /** Gives `undefined` for a source that is missing, which is then passed over. */
  readonly readSource: (file: SourceFile) => Uint8Array | undefined;
  /** Defaults to true. */
  readonly lineCounts?: boolean;
  readonly regionCounts?: boolean;
  readonly branches?: "count" | "percent";
  readonly mcdc?: boolean;
  readonly expansions?: boolean;
  /** Defaults to true. */
  readonly instantiations?: boolean;
  /** Show 1 for any count above 0. */
  readonly binaryCounts?: boolean;
  readonly demangle?: (name: string) => string;
  readonly colours?: boolean;
}

/** One of several views. */
interface View {
  readonly views: Views;
  readonly index: number;
}

/** What stands under a line, between rules. */
type Inset = (line: ShownLine) => void;

interface ShownLine extends LineSegments {
  readonly text: Uint8Array;
}

const NUMBER_WIDTH = 5;
const COUNT_WIDTH = 7;
const INDENT = "  |";
/** An instantiation is indented once, and an expansion twice. */
const EXPANSION_DEPTH = 2;

/** Writes source with its counts. It reads each source once. */
export class SourceAnnotator {
  private readonly coverage: Coverage;
  private readonly options: AnnotationOptions;
  private readonly sources = new Map<number, Uint8Array[] | undefined>();
  private readonly gutterWidth: number;
  private readonly formatCount: (count: bigint) => string;

  constructor(coverage: Coverage, options: AnnotationOptions) {
    this.coverage = coverage;
    this.options = options;
    this.gutterWidth = NUMBER_WIDTH + 1 + (options.lineCounts === false ? 0 : COUNT_WIDTH + 1);
    const isBinary = options.binaryCounts || coverage.binaryCounts;
    this.formatCount = (count) => shortCount(isBinary && count > 0n ? 1n : count);
  }

  /** Whether a file has both source and code. Nothing is written of one that does not. */
  canShow(file: SourceFile): boolean {
    return this.isShowable({ views: this.coverage.viewFile(file), index: 0 });
  }

  /** Writes a whole file, under its path if `isNamed`. */
  writeFile(file: SourceFile, write: Write, isNamed: boolean): void {
    const view = { views: this.coverage.viewFile(file), index: 0 };
    if (!this.isShowable(view)) return;
    const out = new TextOutput(write);
    if (isNamed) out.put(this.heading(file.path));
    this.putView(out, view, 0, this.options.instantiations === false ? [] : this.instantiationsOf(out, file));
    out.end();
  }

  /** Writes some functions, each under its name. */
  writeFunctions(functions: readonly CoveredFunction[], write: Write): void {
    const out = new TextOutput(write);
    const views = this.coverage.viewParts(functions.map(({ body }) => body));
    for (const [index, func] of functions.entries()) {
      if (!this.isShowable({ views, index })) continue;
      out.put(this.heading(this.nameOf(func)));
      this.putView(out, { views, index }, 0);
    }
    out.end();
  }

  private linesOf({ views, index }: View): Uint8Array[] | undefined {
    const file = views.files[index];
    if (!this.sources.has(file)) {
      const source = this.options.readSource(this.coverage.files[file]);
      this.sources.set(file, source && sourceLines(source));
    }
    return this.sources.get(file);
  }

  private isShowable(view: View): boolean {
    return rowsOf(view.views.segments, view).length > 0 && this.linesOf(view) !== undefined;
  }

  private nameOf({ name }: CoveredFunction): string {
    return this.options.demangle?.(name) ?? name;
  }

  private heading(name: string): string {
    return paint(`${name}:\n`, this.options.colours && "cyan");
  }

  /** Only a whole file has `instantiations`. Any other view shows just its own lines. */
  private putView(out: TextOutput, view: View, depth: number, instantiations?: readonly [number, Inset][]): void {
    const { segments, lines } = view.views;
    const source = this.linesOf(view) ?? [];
    const [start, stop] = segments.starts.subarray(view.index);
    const expansions = this.expansionsOf(out, view, depth);
    const insets = byLine([...expansions.insets, ...(instantiations ?? []), ...this.annotationsOf(out, view, depth)]);
    const last = instantiations ? source.length : Math.min(source.length, segments.lines[stop - 1]);
    let [end, row] = [start, lines.starts[view.index]];
    for (let number = instantiations ? 1 : Math.max(1, segments.lines[start]); number <= last; number++) {
      const first = end;
      while (end < stop && segments.lines[end] <= number) end++;
      const line = { text: source[number - 1], segments, first, end, isWrapped: first > start };
      const counted = row < lines.starts[view.index + 1] && lines.lines[row] === number ? row++ : undefined;
      out.put(INDENT.repeat(depth) + this.gutter(number, view.views, counted));
      this.putText(out, line, expansions.firstColumns.get(number) ?? 0);
      if (this.options.regionCounts)
        this.putMarkers(out, line, counted === undefined ? 0n : lines.counts[counted], depth);
      for (const inset of insets.get(number) ?? []) {
        out.put(this.rule(depth));
        inset(line);
      }
      if (insets.has(number)) out.put(this.rule(depth));
    }
  }

  private gutter(number: number, { lines }: Views, row: number | undefined): string {
    const start = `${`${number}`.padStart(NUMBER_WIDTH)}|`;
    if (this.options.lineCounts === false) return start;
    if (row === undefined) return `${start}${" ".repeat(COUNT_WIDTH)}|`;
    const count = this.formatCount(lines.counts[row]);
    const colour = this.options.colours && (lines.flags[row] & HAS_SEVERAL_REGIONS) !== 0 && "magenta";
    return `${start}${" ".repeat(COUNT_WIDTH - count.length)}${paint(count, colour)}|`;
  }

  private rule(depth: number): string {
    return `${INDENT.repeat(depth)}  ${"-".repeat(this.gutterWidth + 4)}\n`;
  }

  private putText(out: TextOutput, line: ShownLine, macroColumn: number): void {
    if (this.options.colours) putColoured(out, line.text, line, macroColumn);
    else out.put(line.text);
    out.put("\n");
  }

  private putMarkers(out: TextOutput, line: ShownLine, count: bigint, depth: number): void {
    const markers = regionMarkers(line, count, line.text.length);
    if (markers) out.put(`${INDENT.repeat(depth)}${" ".repeat(this.gutterWidth)}${markers}\n`);
  }

  private expansionsOf(
    out: TextOutput,
    view: View,
    depth: number,
  ): { insets: [number, Inset][]; firstColumns: Map<number, number> } {
    const firstColumns = new Map<number, number>();
    if (!this.options.expansions) return { insets: [], firstColumns };
    const { lines, columns, parts } = view.views.expansions;
    const rows = rowsOf(view.views.expansions, view).sort((a, b) => lines[a] - lines[b] || columns[a] - columns[b]);
    const views = this.coverage.viewParts(rows.map((row) => parts[row]));
    const insets = rows.flatMap((row, index): [number, Inset][] => {
      if (!this.isShowable({ views, index })) return [];
      const isFirst = !firstColumns.has(lines[row]);
      if (isFirst) firstColumns.set(lines[row], columns[row]);
      const inset: Inset = (line) => {
        if (!isFirst) {
          out.put(INDENT.repeat(depth) + " ".repeat(this.gutterWidth + Math.min(depth, 1)));
          this.putText(out, line, columns[row]);
          out.put(this.rule(depth));
        }
        this.putView(out, { views, index }, depth + EXPANSION_DEPTH);
      };
      return [[lines[row], inset]];
    });
    return { insets, firstColumns };
  }

  private instantiationsOf(out: TextOutput, file: SourceFile): [number, Inset][] {
    const functions = this.coverage
      .groupsOf(file)
      .flatMap((group) => (group.functions.length > 1 ? group.functions : []));
    const views = this.coverage.viewParts(functions.map(({ body }) => body));
    return functions.map((func, index) => {
      const inset: Inset = () => {
        out.put(`${INDENT} `);
        if (func.count === 0n) {
          out.put(paint(`Unexecuted instantiation: ${this.nameOf(func)}\n`, this.options.colours && "red"));
        } else {
          out.put(this.heading(this.nameOf(func)));
          this.putView(out, { views, index }, 1);
        }
      };
      return [func.endLine, inset];
    });
  }

  private annotationsOf(out: TextOutput, view: View, depth: number): [number, Inset][] {
    const { branches: shown, mcdc, colours = false } = this.options;
    const style = {
      asPercent: shown === "percent",
      colours: colours && this.coverage.llvmRelease < SINCE.plainBranches,
      formatCount: this.formatCount,
    };
    const { views } = view;
    const branches = (shown ? rowsOf(views.branches, view) : []).map((row): [number, string[]] => [
      views.branches.lines[row],
      [branchLine(views.branches, row, style)],
    ]);
    // A macro's decisions are shown at its definition only.
    const decisions = ((mcdc && depth < EXPANSION_DEPTH && views.decisions.get(view.index)) || []).map(
      (decision): [number, string[]] => [decision.endLine, decisionLines(decision, colours)],
    );
    return [...joinNeighbours(branches), ...joinNeighbours(decisions)].map(([line, texts]) => [
      line,
      () => out.put(texts.map((text) => `${INDENT.repeat(depth + 1)}${text}\n`).join("")),
    ]);
  }
}

function rowsOf({ starts }: ViewRows, { index }: View): number[] {
  return Array.from({ length: starts[index + 1] - starts[index] }, (_, offset) => starts[index] + offset);
}

/** Joins the texts of items in a row that belong to one line. */
function joinNeighbours(items: readonly [number, string[]][]): [number, string[]][] {
  const joined: [number, string[]][] = [];
  for (const [line, texts] of items) {
    if (joined.at(-1)?.[0] !== line) joined.push([line, []]);
    for (const text of texts) joined[joined.length - 1][1].push(text);
  }
  return joined;
}

function byLine(insets: readonly [number, Inset][]): Map<number, Inset[]> {
  const lines = new Map<number, Inset[]>();
  for (const [line, inset] of insets) {
    if (!lines.has(line)) lines.set(line, []);
    lines.get(line)?.push(inset);
  }
  return lines;
}
