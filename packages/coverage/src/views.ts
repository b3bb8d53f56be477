import { REGION_BYTES } from "@profkit/coverage-mapping/internal";
import { RUN_BYTES, SEGMENT_BYTES } from "./constants.js";
import type { Branches, Decision, Expansions, Lines, RangeRows, Segments, SourceFile, Views } from "./model.js";
import { FILE, PART, type Store } from "./store.js";

interface ColumnType<Column> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, at: number, length: number): { slice(): Column };
}

/** The rows that the kernel has just collected. */
interface Rows {
  readonly starts: Uint32Array;
  column<Column>(type: ColumnType<Column>, byteOffset: number): Column;
}

/** Each table is computed when it is first asked for. */
export class StoredViews implements Views {
  readonly length: number;
  readonly files: Uint32Array;
  private readonly store: Store;
  private readonly subjects: Uint32Array;
  readonly file: SourceFile | undefined;
  private readonly known: { -readonly [Table in keyof Views]?: Views[Table] } = {};

  constructor(store: Store, subject: SourceFile | Uint32Array) {
    this.store = store;
    this.file = "path" in subject ? subject : undefined;
    this.subjects = "path" in subject ? Uint32Array.of(store.addressOf(subject)) : subject;
    this.length = this.subjects.length;
    this.files = this.subjects.map((address) =>
      store.field(this.file ? address : store.field(address, PART.file), FILE.index),
    );
  }

  get segments(): Segments {
    this.known.segments ??= segmentsOf(this.collectSegments());
    return this.known.segments;
  }

  get lines(): Lines {
    this.known.lines ??= linesOf(this.collectLines());
    return this.known.lines;
  }

  get branches(): Branches {
    this.known.branches ??= branchesOf(this.collectWith(this.store.kernel.exports.appendBranches, REGION_BYTES));
    return this.known.branches;
  }

  get expansions(): Expansions {
    this.known.expansions ??= expansionsOf(this.collectWith(this.store.kernel.exports.appendExpansions, REGION_BYTES));
    return this.known.expansions;
  }

  get decisions(): ReadonlyMap<number, readonly Decision[]> {
    this.known.decisions ??= this.collectDecisions();
    return this.known.decisions;
  }

  private collectDecisions(): Map<number, readonly Decision[]> {
    const { store, file, subjects } = this;
    if (store.decisions.size === 0) return new Map();
    const lists = file ? [store.decisionsInFile(file)] : Array.from(subjects, (part) => store.decisionsInPart(part));
    return new Map([...lists.entries()].filter(([, list]) => list.length > 0));
  }

  private collectSegments(): Rows {
    const rows = this.collectWith(this.store.kernel.exports.appendSegments, SEGMENT_BYTES);
    this.store.kernel.exports.keepSegments();
    this.store.keptSegments = rows.starts;
    return rows;
  }

  private collectLines(): Rows {
    const kept = this.store.keptSegments;
    const starts = kept && kept === this.known.segments?.starts ? kept : this.collectSegments().starts;
    const { appendLines } = this.store.kernel.exports;
    return this.collect((view) => appendLines(starts[view], starts[view + 1]), RUN_BYTES);
  }

  private collectWith(append: (subject: number, isFile: boolean) => number, rowBytes: number): Rows {
    const { subjects, file } = this;
    return this.collect((view) => append(subjects[view], file !== undefined), rowBytes);
  }

  private collect(append: (view: number) => number, rowBytes: number): Rows {
    const { length } = this;
    const { kernel } = this.store;
    const starts = new Uint32Array(length + 1);
    kernel.exports.clearRows();
    for (let view = 0; view < length; view++) starts[view + 1] = append(view);
    return {
      starts,
      column: (type, byteOffset) =>
        kernel.view(type, kernel.exports.gather(rowBytes, byteOffset, type.BYTES_PER_ELEMENT), starts[length]).slice(),
    };
  }
}

// The offsets are those of the kernel's Segment, Run and Region.

function segmentsOf({ starts, column }: Rows): Segments {
  const [columns, lines] = [column(Uint32Array, 0), column(Uint32Array, 4)];
  return { starts, lines, columns, counts: column(BigUint64Array, 8), flags: column(Uint8Array, 16) };
}

function linesOf({ starts, column }: Rows): Lines {
  return { starts, counts: column(BigUint64Array, 0), lines: column(Uint32Array, 8), flags: column(Uint8Array, 16) };
}

function rangesOf({ starts, column }: Rows): RangeRows {
  const [columns, lines, endColumns, endLines] = [0, 4, 8, 12].map((at) => column(Uint32Array, at));
  return { starts, lines, columns, endLines, endColumns };
}

function branchesOf(rows: Rows): Branches {
  const [trueCounts, falseCounts] = [16, 24].map((at) => rows.column(BigUint64Array, at));
  return { ...rangesOf(rows), trueCounts, falseCounts, flags: rows.column(Uint8Array, 41) };
}

function expansionsOf(rows: Rows): Expansions {
  return { ...rangesOf(rows), parts: rows.column(Uint32Array, 36) };
}
