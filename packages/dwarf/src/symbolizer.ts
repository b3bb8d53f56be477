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

/** A function's own code, or an inlined copy of another within it. */
interface Scope {
  /** Of its entry. */
  readonly offset: number;
  readonly inlinedInto: Scope | undefined;
  /** Both are decoded when an address first falls in the scope. */
  function: DwarfFunction | undefined;
  callerFrame: DwarfFrame | undefined;
}

interface ScopeTree {
  readonly scopes: readonly Scope[];
  readonly innermost: RangeIndex;
}

const UNKNOWN: SourceLocation = { file: "", line: 0, column: 0, discriminator: 0 };

/** Turns the addresses of one unit into frames. What is inlined into a function is read when an address falls in it. */
export class UnitSymbolizer {
  private readonly reader: EntryReader;
  private readonly hasCodeAtZero: boolean;
  private readonly lines: LineTable | undefined;
  private readonly subprograms = new RangeIndex();
  private readonly subprogramOffsets: number[] = [];
  private readonly trees = new Map<number, ScopeTree>();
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
    const tree = this.trees.get(subprogram) ?? this.readTree(this.subprogramOffsets[subprogram]);
    this.trees.set(subprogram, tree);
    let scope = tree.scopes[Math.max(tree.innermost.find(pc), 0)];
    const frames = [frameOf(this.functionOf(scope), this.lines?.locate(pc) ?? UNKNOWN)];
    for (; scope.inlinedInto; scope = scope.inlinedInto) {
      scope.callerFrame ??= frameOf(this.functionOf(scope.inlinedInto), this.callSiteOf(scope));
      frames.push(scope.callerFrame);
    }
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
  private readTree(subprogramOffset: number): ScopeTree {
    const reader = this.reader.moveTo(subprogramOffset);
    const scopes = [newScope(subprogramOffset, undefined)];
    const innermost = new RangeIndex();
    // The scope that the entries at each depth lie in. A nested function has its own tree.
    const enclosing: (Scope | undefined)[] = [undefined, scopes[0]];
    while (reader.next() && reader.depth > 0) {
      const { tag, depth } = reader;
      let scope = tag === DW_TAG.subprogram ? undefined : enclosing[depth];
      if (scope && tag === DW_TAG.inlined_subroutine) {
        scope = newScope(reader.offset, scope);
        indexRanges(reader, innermost, scopes.push(scope) - 1, this.hasCodeAtZero);
      }
      enclosing[depth + 1] = scope;
    }
    return { scopes, innermost };
  }

  private callSiteOf(scope: Scope): SourceLocation {
    const entry = this.reader.moveTo(scope.offset);
    return {
      file: entry.file(DW_AT.call_file)?.path ?? "",
      line: entry.number(DW_AT.call_line) ?? 0,
      column: entry.number(DW_AT.call_column) ?? 0,
      discriminator: entry.number(DW_AT.GNU_discriminator) ?? 0,
    };
  }

  private functionOf(scope: Scope): DwarfFunction {
    if (scope.function) return scope.function;
    const entry = this.reader.moveTo(scope.offset);
    // An inlined copy has no name of its own, but GCC gives one to a clone that is not inlined.
    const key = (scope.inlinedInto && entry.reference(DW_AT.abstract_origin)) ?? scope.offset;
    scope.function = this.functions.get(key) ?? describeFunction(entry);
    this.functions.set(key, scope.function);
    return scope.function;
  }
}

function newScope(offset: number, inlinedInto: Scope | undefined): Scope {
  return { offset, inlinedInto, function: undefined, callerFrame: undefined };
}

function frameOf(within: DwarfFunction, { file, line, column, discriminator }: SourceLocation): DwarfFrame {
  return { function: within, file, line, column, discriminator };
}
