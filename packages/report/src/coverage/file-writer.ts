import type { Coverage, CoveredFunction, SourceFile, Views } from "@profkit/coverage";
import { encodeText } from "@profkit/primitives";
import { visible } from "../names.js";
import { ColumnWriter } from "./column-writer.js";
import type { CoverageSiteOptions } from "./options.js";
import { type FileHeader, FUNCTION_COLUMNS, VIEW_COLUMNS } from "./site-data.js";

type Group = readonly CoveredFunction[];
type Table = keyof typeof VIEW_COLUMNS;

// JSON has no infinity.
const LAST_LINE = 2 ** 32;
const NO_ROWS = new Uint32Array(0);

/** Writes the data of source files, in the layout that {@link FileHeader} gives. */
export class FileWriter {
  /** The indices of the files whose text some expansion shows. */
  readonly macroFiles = new Set<number>();
  private readonly writer = new ColumnWriter();

  constructor(
    private readonly coverage: Coverage,
    private readonly options: CoverageSiteOptions,
  ) {}

  /** A file's groups of instantiations, without the functions that the filter refuses. */
  groupsOf(file: SourceFile): Group[] {
    const { functionFilter } = this.options;
    const groups = this.coverage.groupsOf(file).map(({ functions }) => functions);
    return functionFilter ? groups.map((group) => group.filter(functionFilter)).filter(({ length }) => length) : groups;
  }

  /** The bytes are valid until the next call. */
  write(file: SourceFile, groups: readonly Group[]): Uint8Array {
    const { coverage, options } = this;
    const whole = coverage.viewFile(file);
    const instantiations = options.instantiations === false ? [] : groups.filter(({ length }) => length > 1).flat();
    const views = [whole, coverage.viewParts(instantiations.map(({ body }) => body)), ...this.macroLevels(whole)];
    const changed = options.changedLines?.get(file) ?? [];
    const only = options.functionFilter && groups.map(([{ line, endLine }]) => ({ first: line, last: endLine }));
    this.writeHead(file, { changed, only, decisions: views.map(({ decisions }) => [...decisions]) });
    this.writeFunctions(groups);
    for (const [index, some] of views.entries()) this.writeViews(some, index < 2 || options.expansions === true);
    return this.writer.take();
  }

  /** For a file that is not listed, but defines macros. */
  writeSourceAlone(file: SourceFile): Uint8Array {
    this.writeHead(file, { changed: [], decisions: [] });
    this.writeFunctions([]);
    return this.writer.take();
  }

  private *macroLevels(whole: Views): Generator<Views> {
    for (let level = whole; level.expansions.parts.length > 0; ) {
      level = this.coverage.viewParts(level.expansions.parts);
      if (this.options.expansions) for (const file of level.files) this.macroFiles.add(file);
      yield level;
    }
  }

  private writeHead(file: SourceFile, rest: Pick<FileHeader, "changed" | "only" | "decisions">): void {
    const source = this.options.readSource(file);
    const excluded = this.coverage
      .excludedLinesOf(file)
      .map(({ first, last }) => ({ first, last: Math.min(last, LAST_LINE) }));
    const header: FileHeader = { path: visible(file.path), hasSource: source !== undefined, excluded, ...rest };
    this.writer.blob([encodeText(JSON.stringify(header))]);
    this.writer.blob(source ? [source] : []);
  }

  private writeFunctions(groups: readonly Group[]): void {
    const { demangle } = this.options;
    const functions = groups.flat();
    const names = functions.map((one) => (demangle ? encodeText(demangle(one.name)) : one.nameBytes));
    const tallies = functions.map(({ summary }) => summary.lines);
    const columns = {
      group: groups.flatMap((group, index) => group.map(() => index)),
      line: functions.map(({ line }) => line),
      endLine: functions.map(({ endLine }) => endLine),
      linesRun: tallies.map(({ covered }) => covered),
      lines: tallies.map(({ total }) => total),
      nameLength: names.map(({ length }) => length),
    };
    for (const column of FUNCTION_COLUMNS) this.writer.column(new Uint32Array(columns[column]));
    this.writer.column(new BigUint64Array(functions.map(({ count }) => count)));
    this.writer.blob(names);
  }

  private writeViews(views: Views, withCounts: boolean): void {
    this.writer.column(views.files);
    for (const [table, columns] of Object.entries(VIEW_COLUMNS) as [Table, readonly string[]][]) {
      const isWanted = withCounts || table === "branches" || table === "expansions";
      for (const column of columns) this.writer.column(isWanted ? Reflect.get(views[table], column) : NO_ROWS);
    }
  }
}
