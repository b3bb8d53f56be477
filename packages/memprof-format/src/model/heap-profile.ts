import type { MemInfoColumns } from "./mem-info.js";

/** Where a frame is in the source, as far as that is known. */
export interface FrameSource {
  /** The canonical, mangled name whose hash is the frame's GUID. */
  readonly name: string;
  /** Absent, as is `line`, if the place is not known or several functions of this name have the frame. */
  readonly file?: string;
  readonly line?: number;
  /**
   * For code with no debug info, which only the symbolizer's `everyByte` gives frames: the file name of its binary or,
   * if that was not given, the start of its build id in brackets. Empty for an address outside every binary.
   */
  readonly library?: string;
  /** The link-time address, where no symbol covers it either. `name` is then `LIBRARY+0xOFFSET`. */
  readonly libraryOffset?: bigint;
}

/** The distinct frames of a profile. */
export interface FrameTable {
  readonly length: number;
  readonly guid: BigUint64Array;
  /** The line less that of the function's declaration, modulo 2^32. */
  readonly lineOffset: Uint32Array;
  readonly column: Uint32Array;
  /** 1 if the function was inlined into the next frame of the stack. */
  readonly isInline: Uint8Array;
  /** Indexed files hold no names: see `HeapSymbolizer.nameFrames`. */
  readonly source: readonly (FrameSource | undefined)[];
}

/** The distinct call stacks, as a tree. Row 0 is the empty stack, and a row's caller is an earlier row. */
export interface StackTable {
  readonly length: number;
  /** The innermost frame, as a row of the frame table. */
  readonly frame: Uint32Array;
  /** The stack without that frame. */
  readonly caller: Uint32Array;
  readonly depth: Uint32Array;
}

/** Allocation contexts. Each allocation is in exactly one row. Two call instructions can give rows with one stack. */
export interface ContextTable {
  readonly length: number;
  readonly stack: Uint32Array;
  readonly fields: MemInfoColumns;
  /** Accesses to each 8 bytes of the allocations, by row. Only raw profiles hold them. */
  readonly histograms: ReadonlyMap<number, BigUint64Array>;
}

/** What clang looks up for each function. Record `i` owns the sites from `start[i]` up to `start[i + 1]`. */
export interface RecordTable {
  readonly length: number;
  readonly guid: BigUint64Array;
  readonly allocSiteStart: Uint32Array;
  /** Rows of the context table. A context is listed by every function that its allocation was inlined into. */
  readonly allocSiteContext: Uint32Array;
  readonly callSiteStart: Uint32Array;
  /** Rows of the stack table: the inline chain of one call. */
  readonly callSiteStack: Uint32Array;
  /** The functions that a call site is known to call, by its index in `callSiteStack`. */
  readonly calleeGuids: ReadonlyMap<number, readonly bigint[]>;
}

/** How often one global or string literal was accessed. */
export interface DataAccessRecord {
  /** A symbol's name, or the hash of a string literal. */
  readonly symbol: string | bigint;
  readonly accessCount: bigint;
  readonly locations: readonly { readonly file: string; readonly line: number }[];
}

/** Accesses to static data, which version 4 can hold beside the heap's. */
export interface DataAccessProfile {
  readonly records: readonly DataAccessRecord[];
  readonly coldSymbols: readonly string[];
  readonly coldStringHashes: readonly bigint[];
}

/** A symbolized heap profile, whatever form it was read from. */
export interface HeapProfile {
  readonly frames: FrameTable;
  readonly stacks: StackTable;
  readonly contexts: ContextTable;
  readonly records: RecordTable;
  readonly dataAccess?: DataAccessProfile;
}

export const EMPTY_STACK = 0;

/** A data-access profile that lists nothing counts as absent. */
export function unlessEmpty(profile: DataAccessProfile | undefined): DataAccessProfile | undefined {
  return Object.values(profile ?? {}).some((list) => list.length > 0) ? profile : undefined;
}

/** The frames of a stack, innermost first, as `describe` gives them for each row of the frame table. */
export function mapStack<T>(stacks: StackTable, stack: number, describe: (frame: number) => T): T[] {
  const frames: T[] = [];
  for (let row = stack; row !== EMPTY_STACK; row = stacks.caller[row]) frames.push(describe(stacks.frame[row]));
  return frames;
}

/** A stack's rows of the frame table, innermost first. */
export function framesOfStack(stacks: StackTable, stack: number): number[] {
  if (stacks.caller[stack] === undefined || stack >= stacks.length) throw new RangeError(`no stack ${stack}`);
  return mapStack(stacks, stack, (frame) => frame);
}
