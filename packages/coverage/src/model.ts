/** How many of some things there are, and how many of them ran. */
export interface Tally {
  readonly covered: number;
  readonly total: number;
}

/** The figures of a function, a file or several files. A branch has two outcomes, and each counts. */
export interface Summary {
  readonly lines: Tally;
  readonly functions: Tally;
  readonly instantiations: Tally;
  readonly regions: Tally;
  readonly branches: Tally;
  /** MC/DC conditions, and those shown to decide the outcome alone. */
  readonly mcdc: Tally;
}

/** A source file that a mapping names. */
export interface SourceFile {
  /** Its place in `Coverage.files`. */
  readonly index: number;
  /** As the binary records it. `encodeText` gives its exact bytes. */
  readonly path: string;
}

/** Stands for a function's body or one expansion of a macro in it. It means something only to its `Coverage`. */
export type Part = number;

/** One compiled function: a template has one for each instantiation. */
export interface CoveredFunction {
  /** As the compiler spelled it. */
  readonly name: string;
  /** A view that holds until the next call of its `Coverage`: copy it to keep it. */
  readonly nameBytes: Uint8Array;
  readonly count: bigint;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly body: Part;
  readonly summary: Summary;
}

/** The functions that start at one place: the instantiations of a template, or copies of a static function. */
export interface InstantiationGroup {
  readonly line: number;
  readonly column: number;
  readonly functions: readonly CoveredFunction[];
}

/** Columns whose rows belong to one or more views. View `i` has the rows from `starts[i]` up to `starts[i + 1]`. */
export interface ViewRows {
  readonly starts: Uint32Array;
  /** From 1. */
  readonly lines: Uint32Array;
}

/** The places where the count changes, in order. Each holds until the next. */
export interface Segments extends ViewRows {
  /** In bytes, from 1. One may lie past its line's end. */
  readonly columns: Uint32Array;
  readonly counts: BigUint64Array;
  /** `HAS_COUNT`, `IS_REGION_ENTRY` and `IS_GAP`. */
  readonly flags: Uint8Array;
}

/** The lines that have a count, in order. */
export interface Lines extends ViewRows {
  readonly counts: BigUint64Array;
  /** `HAS_SEVERAL_REGIONS` and `IS_PARTLY_RUN`. */
  readonly flags: Uint8Array;
}

/** Rows that each cover a range of source. The end is the first column after it. */
export interface RangeRows extends ViewRows {
  readonly columns: Uint32Array;
  readonly endLines: Uint32Array;
  readonly endColumns: Uint32Array;
}

/** Conditions, function by function: a file's view has a template's condition once for each instantiation. */
export interface Branches extends RangeRows {
  readonly trueCounts: BigUint64Array;
  readonly falseCounts: BigUint64Array;
  /** `TRUE_FOLDED` and `FALSE_FOLDED`: the compiler proved that outcome impossible. */
  readonly flags: Uint8Array;
}

/** Uses of macros and included files, function by function. */
export interface Expansions extends RangeRows {
  /** What each expands to, for `Coverage.viewParts`. */
  readonly parts: Uint32Array;
}

/** One condition of an MC/DC decision. */
export interface Condition {
  /** Where it is written, which is in the macro if it comes from one. */
  readonly line: number;
  readonly column: number;
  /** A constant, which does not count. */
  readonly folded: boolean;
  /** The indices of two test vectors that show it to decide the outcome alone, if there are any. */
  readonly pair?: readonly [number, number];
}

/** One way in which a decision was evaluated. */
export interface TestVector {
  /** For each condition; `undefined` if it was not evaluated. */
  readonly values: readonly (boolean | undefined)[];
  readonly result: boolean;
}

/** A boolean expression of several conditions. */
export interface Decision {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly conditions: readonly Condition[];
  /** Those that ran. */
  readonly testVectors: readonly TestVector[];
}

/** What there is to show of one file, or of several parts at once. */
export interface Views {
  readonly length: number;
  /** For each view, the index of the file whose lines it counts. */
  readonly files: Uint32Array;
  readonly segments: Segments;
  readonly lines: Lines;
  readonly branches: Branches;
  readonly expansions: Expansions;
  /** By view. Views without any are absent. */
  readonly decisions: ReadonlyMap<number, readonly Decision[]>;
}

/** Lines from `first` to `last`, both included. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
}

/** What to leave out of one file. Ranges may overlap. */
export interface Exclusion {
  /** With the regions, branches, decisions and functions that start on them. */
  readonly lines: readonly LineRange[];
  /** Lines whose branches and decisions alone are left out. */
  readonly branches: readonly LineRange[];
}

/** The lines of one function that its file's summary counts as missed. */
export interface MissedLines {
  /** Of a template, the instantiation that the summary goes by. */
  readonly function: CoveredFunction;
  readonly lines: readonly LineRange[];
}

/** Takes output as it is made. The bytes are overwritten after the call. */
export type Write = (bytes: Uint8Array) => void;
