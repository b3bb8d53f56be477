import { DW_AT, DW_TAG } from "./constants.js";
import { EntryReader } from "./entry-reader.js";
import { type DwarfFunction, describeFunction } from "./functions.js";
import { LineTable, type SourceLocation } from "./line-table.js";
import { RangeIndex } from "./range-index.js";
import { indexRanges } from "./ranges.js";
import type { Unit } from "./unit.js";

/** A function and a place in it: that of the address in the innermost frame, and that of the inlined call in others. */
export interface DwarfFrame extends SourceLocation {
  /** The inlined copies of a function within one unit share this object. */
  readonly function: DwarfFunction;
}

/** A subprogram's own scope, and the innermost scope at each of its addresses. */
interface ScopeTree {
  readonly root: number;
  readonly innermost: RangeIndex;
}

const NO_SCOPE = -1;
const UNKNOWN: SourceLocation = { file: "", line: 0, column: 0, discriminator: 0 };

/** Turns the addresses of one unit into frames. What is inlined into a function is read when an address falls in it. */
export class UnitSymbolizer {
  private readonly reader: EntryReader;
  private readonly hasCodeAtZero: boolean;
  private readonly lines: LineTable | undefined;
  private readonly subprograms = new RangeIndex();
  private readonly subprogramOffsets: number[] = [];
  private readonly trees = new Map<number, ScopeTree>();
  // A scope is a function's own code, or an inlined copy of another within it. Few are ever hit, so they are columns.
  private readonly scopeOffsets: number[] = [];
  private readonly inlinedInto: number[] = [];
  private readonly callerFrames = new Map<number, DwarfFrame>();
  private readonly functions = new Map<number, DwarfFunction>();

  constructor(unit: Unit, hasCodeAtZero: boolean) {
    this.reader = new EntryReader(unit);
    this.hasCodeAtZero = hasCodeAtZero;
    this.lines = unit.lineHeader && new LineTable(unit.lineHeader, unit.header.addressSize, hasCodeAtZero);
    this.indexSubprograms();
  }

  framesAt(pc: number): DwarfFrame[] {
    const subprogram = this.subprograms.find(pc);
    if (subprogram < 0) return [];
    const tree = this.trees.get(subprogram) ?? this.readTree(subprogram);
    let scope = Math.max(tree.innermost.find(pc), tree.root);
    const frames = [frameOf(this.functionOf(scope), this.lines?.locate(pc) ?? UNKNOWN)];
    for (; scope !== tree.root; scope = this.inlinedInto[scope]) frames.push(this.callerFrameOf(scope));
    return frames;
  }

  private indexSubprograms(): void {
    const { reader, subprogramOffsets } = this;
    while (reader.next()) {
      if (reader.tag !== DW_TAG.subprogram) continue;
      indexRanges(reader, this.subprograms, subprogramOffsets.push(reader.offset) - 1, this.hasCodeAtZero);
    }
  }

  // An inner scope comes after the outer one, and so wins in the index.
  private readTree(subprogram: number): ScopeTree {
    const reader = this.reader.moveTo(this.subprogramOffsets[subprogram]);
    const tree = { root: this.addScope(reader.offset, NO_SCOPE), innermost: new RangeIndex() };
    // The scope that the entries at each depth lie in. A nested function has its own tree.
    const enclosing = [NO_SCOPE, tree.root];
    while (reader.next() && reader.depth > 0) {
      const { tag, depth } = reader;
      let scope = tag === DW_TAG.subprogram ? NO_SCOPE : enclosing[depth];
      if (scope !== NO_SCOPE && tag === DW_TAG.inlined_subroutine) {
        scope = this.addScope(reader.offset, scope);
        indexRanges(reader, tree.innermost, scope, this.hasCodeAtZero);
      }
      enclosing[depth + 1] = scope;
    }
    this.trees.set(subprogram, tree);
    return tree;
  }

  private addScope(offset: number, inlinedInto: number): number {
    this.inlinedInto.push(inlinedInto);
    return this.scopeOffsets.push(offset) - 1;
  }

  private callerFrameOf(scope: number): DwarfFrame {
    let frame = this.callerFrames.get(scope);
    if (!frame) {
      frame = frameOf(this.functionOf(this.inlinedInto[scope]), this.callSiteOf(scope));
      this.callerFrames.set(scope, frame);
    }
    return frame;
  }

  private callSiteOf(scope: number): SourceLocation {
    const entry = this.reader.moveTo(this.scopeOffsets[scope]);
    return {
      file: entry.file(DW_AT.call_file)?.path ?? "",
      line: entry.number(DW_AT.call_line) ?? 0,
      column: entry.number(DW_AT.call_column) ?? 0,
      discriminator: entry.number(DW_AT.GNU_discriminator) ?? 0,
    };
  }

  private functionOf(scope: number): DwarfFunction {
    const entry = this.reader.moveTo(this.scopeOffsets[scope]);
    // An inlined copy has no name of its own, but GCC gives one to a clone that is not inlined.
    const origin = this.inlinedInto[scope] === NO_SCOPE ? undefined : entry.reference(DW_AT.abstract_origin);
    const key = origin ?? entry.offset;
    let described = this.functions.get(key);
    if (!described) {
      described = describeFunction(entry);
      this.functions.set(key, described);
    }
    return described;
  }
}

function frameOf(within: DwarfFunction, { file, line, column, discriminator }: SourceLocation): DwarfFrame {
  return { function: within, file, line, column, discriminator };
}
