import type { Coverage, InstantiationGroup, Part, SourceFile, Views } from "@profkit/coverage";
import { encodeText } from "@profkit/primitives";
import { visible } from "../names.js";
import { ColumnWriter } from "./column-writer.js";
import type { CoverageSiteOptions } from "./options.js";
import { type FileHeader, VIEW_COLUMNS } from "./site-data.js";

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
  groupsOf(file: SourceFile): InstantiationGroup[] {
    const { functionFilter } = this.options;
    const groups = this.coverage.groupsOf(file);
    if (!functionFilter) return groups;
    const filtered = groups.map((group) => ({ ...group, functions: group.functions.filter(functionFilter) }));
    return filtered.filter(({ functions }) => functions.length > 0);
  }

  /** The bytes are valid until the next call. */
  write(file: SourceFile, groups: readonly InstantiationGroup[]): Uint8Array {
    const { coverage, options } = this;
    const whole = coverage.viewFile(file);
    const bodies = options.instantiations === false ? [] : instantiationsOf(groups);
    const views = [whole, coverage.viewParts(bodies), ...this.macroLevels(whole)];
    const changed = options.changedLines?.get(file) ?? [];
    const only =
      options.functionFilter && groups.map(({ line, functions }) => ({ first: line, last: functions[0].endLine }));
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
    this.writer.blob(encodeText(JSON.stringify(header)));
    this.writer.blob(source ?? new Uint8Array(0));
  }

  private writeFunctions(groups: readonly InstantiationGroup[]): void {
    const { demangle } = this.options;
    const sizes = new Uint32Array(groups.map(({ functions }) => functions.length));
    const counts = new BigUint64Array(sizes.reduce((sum, size) => sum + size, 0));
    this.writer.column(new Uint32Array(groups.map(({ line }) => line)));
    this.writer.column(sizes);
    let row = 0;
    for (const { functions } of groups) {
      for (const one of functions) {
        counts[row++] = one.count;
        this.writer.blob(demangle ? encodeText(demangle(one.name)) : one.nameBytes);
      }
    }
    this.writer.column(counts);
  }

  private writeViews(views: Views, withCounts: boolean): void {
    this.writer.column(views.files);
    for (const [table, columns] of Object.entries(VIEW_COLUMNS) as [Table, readonly string[]][]) {
      const isWanted = withCounts || table === "branches" || table === "expansions";
      for (const column of columns) this.writer.column(isWanted ? Reflect.get(views[table], column) : NO_ROWS);
    }
  }
}

function instantiationsOf(groups: readonly InstantiationGroup[]): Part[] {
  const bodies: Part[] = [];
  for (const { functions } of groups) if (functions.length > 1) for (const { body } of functions) bodies.push(body);
  return bodies;
}
