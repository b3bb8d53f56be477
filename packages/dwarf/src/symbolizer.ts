import { DW_AT, DW_TAG } from "./constants.js";
import { EntryReader } from "./entry-reader.js";
import { type DwarfFunction, describeFunction } from "./functions.js";
import { LineTable, type SourceLocation } from "./line-table.js";
import { RangeIndex } from "./range-index.js";
import { indexRanges } from "./ranges.js";
import type { Unit } from "./unit.js";

/** A function and a place in it: that of the address in the innermost frame, and that of the inlined call in others. */
export interface Frame extends SourceLocation {
  /** The inlined copies of a function within one unit share this object. */
  readonly function: DwarfFunction;
}

/** A function's own code or an inlined copy of it, decoded when an address first falls in it. */
interface Scope {
  readonly function: DwarfFunction;
  /** The frame that it was inlined into. */
  readonly caller: Frame | undefined;
}

const UNKNOWN: SourceLocation = { file: "", line: 0, column: 0, discriminator: 0 };
const NO_SCOPE = -1;

/** Turns the addresses of one unit into frames. */
export class UnitSymbolizer {
  private readonly reader: EntryReader;
  private readonly lines: LineTable | undefined;
  /** For each scope, its entry's offset and the scope that it was inlined into. */
  private readonly offsets: number[] = [];
  private readonly parents: number[] = [];
  private readonly innermost = new RangeIndex();
  private readonly scopes = new Map<number, Scope>();
  private readonly functions = new Map<number, DwarfFunction>();

  constructor(unit: Unit, hasCodeAtZero: boolean) {
    this.reader = new EntryReader(unit);
    this.lines = unit.lineHeader && new LineTable(unit.lineHeader, hasCodeAtZero);
    this.indexScopes(hasCodeAtZero);
  }

  framesAt(pc: number): Frame[] {
    const innermost = this.innermost.find(pc);
    if (innermost === NO_SCOPE) return [];
    const frames = [frameOf(this.scope(innermost).function, this.lines?.locate(pc) ?? UNKNOWN)];
    for (let row = innermost; row !== NO_SCOPE; row = this.parents[row]) {
      const { caller } = this.scope(row);
      if (caller) frames.push(caller);
    }
    return frames;
  }

  // An inner scope comes after the outer one, and so wins in the index.
  private indexScopes(hasCodeAtZero: boolean): void {
    const { reader, innermost } = this;
    // The scope that the entries at each depth lie in.
    const enclosing = [NO_SCOPE];
    while (reader.next() && reader.depth >= 0) {
      const { tag, depth } = reader;
      let scope = tag === DW_TAG.subprogram ? NO_SCOPE : enclosing[depth];
      if (tag === DW_TAG.subprogram || (tag === DW_TAG.inlined_subroutine && scope !== NO_SCOPE)) {
        const rangesBefore = innermost.size;
        indexRanges(reader, innermost, this.offsets.length, hasCodeAtZero);
        // What was inlined into a discarded function is discarded too, whatever addresses the linker left it.
        if (innermost.size > rangesBefore || scope !== NO_SCOPE) {
          this.parents.push(scope);
          scope = this.offsets.push(reader.offset) - 1;
        }
      }
      if (reader.hasChildren) enclosing[depth + 1] = scope;
    }
  }

  private scope(row: number): Scope {
    let scope = this.scopes.get(row);
    if (!scope) {
      const parent = this.parents[row];
      const caller = parent === NO_SCOPE ? undefined : frameOf(this.functionOf(parent), this.callSiteOf(row));
      scope = { function: this.functionOf(row), caller };
      this.scopes.set(row, scope);
    }
    return scope;
  }

  private callSiteOf(row: number): SourceLocation {
    const entry = this.reader.moveTo(this.offsets[row]);
    return {
      file: entry.file(DW_AT.call_file)?.path ?? "",
      line: entry.number(DW_AT.call_line) ?? 0,
      column: entry.number(DW_AT.call_column) ?? 0,
      discriminator: entry.number(DW_AT.GNU_discriminator) ?? 0,
    };
  }

  private functionOf(row: number): DwarfFunction {
    const entry = this.reader.moveTo(this.offsets[row]);
    // An inlined copy has no name of its own, but GCC gives one to a clone that is not inlined.
    const origin = entry.tag === DW_TAG.inlined_subroutine ? entry.reference(DW_AT.abstract_origin) : undefined;
    const key = origin ?? entry.offset;
    let known = this.functions.get(key);
    if (!known) {
      known = describeFunction(entry);
      this.functions.set(key, known);
    }
    return known;
  }
}

function frameOf(within: DwarfFunction, { file, line, column, discriminator }: SourceLocation): Frame {
  return { function: within, file, line, column, discriminator };
}
