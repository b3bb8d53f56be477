// What the library hands to the page's script, as JSON.

/** A 64-bit count: a number where that is exact, and decimal digits where it is not. */
export type Count = number | string;

/** An index into {@link Names}. */
export type NameIndex = number;

export interface Names {
  readonly demangled: readonly string[];
  /** As the linker spells each; empty where that is the same. */
  readonly symbols: readonly string[];
}

/** Stacks that share their outer frames. A stack is known by its innermost node. Parents come first; -1 is none. */
export interface StackTree {
  readonly parents: readonly number[];
  readonly frames: readonly number[];
}

export interface StackFrame {
  readonly name: NameIndex;
  readonly inlined: boolean;
}

export interface NamedCount {
  readonly name: NameIndex;
  readonly count: Count;
}

export interface InstrumentedFunction {
  readonly name: NameIndex;
  readonly hash: string;
  readonly total: Count;
  readonly counters: readonly Count[];
  /** The targets of each indirect call, most called first. */
  readonly callSites: readonly (readonly NamedCount[])[];
  /** The functions, listed or not, that called it through a pointer. */
  readonly callers?: readonly NamedCount[];
}

/** The `rank` largest counts make up `share` of the total. */
export type CurvePoint = readonly [rank: number, share: number];

export interface InstrumentationData {
  readonly kind: "instrumentation";
  readonly level: string;
  /** Whether a function's first counter counts its calls. */
  readonly entryFirst: boolean;
  /** Whether counters say only that code ran, and not how often. */
  readonly coverageOnly: boolean;
  readonly functionCount: number;
  readonly executedFunctions: number;
  readonly counterCount: number;
  readonly executedCounters: number;
  /** The indirect calls that were reached, in all functions. */
  readonly callSiteCount: number;
  readonly total: Count;
  readonly largest: Count;
  /** The smallest count that clang takes for hot. */
  readonly hotCount: Count;
  readonly cutoffs: readonly { share: number; functions: number; counters: number; minCount: Count }[];
  readonly functionCurve: readonly CurvePoint[];
  readonly counterCurve: readonly CurvePoint[];
  readonly functions: readonly InstrumentedFunction[];
}

export type Verdict = "cold" | "notcold" | "hot";

export interface Place {
  readonly file?: string;
  /** As it is shown: `12`, `+3` from the function's start if there is no file, or without debug info the library's name. */
  readonly line: string;
  readonly column: number;
}

export interface HeapFrame extends StackFrame, Place {}

export interface HeapContext {
  readonly stack: number;
  /** How many innermost frames lie below the site that it is charged to. */
  readonly skipped: number;
  readonly bytes: Count;
  readonly count: Count;
  /** Means over the context's allocations, in milliseconds and in accesses a byte a second. */
  readonly lifetime: number;
  readonly density: number;
  readonly verdict: Verdict;
  /** The accesses to each 8 bytes of the allocations. */
  readonly histogram?: readonly number[];
}

export interface HeapData {
  readonly kind: "heap";
  readonly hasDensities: boolean;
  /** Absent when the verdicts follow a rule that is not about these means. */
  readonly thresholds?: { readonly coldLifetime: number; readonly coldDensity: number; readonly hotDensity: number };
  readonly frames: readonly HeapFrame[];
  readonly stacks: StackTree;
  readonly contexts: readonly HeapContext[];
}

export interface SampledFunction {
  readonly name: NameIndex;
  /** Over all its contexts and inlined copies. A line counts from the function's first, and may be negative. */
  readonly places: readonly { line: number; discriminator: number; count: Count }[];
  /** How often it called each. */
  readonly callees: readonly NamedCount[];
}

export interface SampleData {
  readonly kind: "samples";
  readonly probeBased: boolean;
  readonly contextSensitive: boolean;
  readonly frames: readonly StackFrame[];
  readonly stacks: StackTree;
  /** Each function body, inlined or not, with the samples on its own lines. */
  readonly bodies: readonly { stack: number; samples: Count }[];
  readonly functions: readonly SampledFunction[];
}

/** Inline trees in pre-order, as columns. */
export interface InlineForest {
  readonly names: readonly NameIndex[];
  /** The id of the call probe that each was inlined at. */
  readonly callSites: readonly number[];
  /** How many nodes its subtree has, itself included. */
  readonly sizes: readonly number[];
  /** Its own probes and bytes, without those of its inlinees. */
  readonly probes: readonly number[];
  readonly bytes: readonly number[];
}

/** What the inlined copies of one function cost, their own inlinees apart. */
export interface Inlinee {
  readonly name: NameIndex;
  readonly copies: number;
  /** How many functions hold those, listed or not. */
  readonly hosts: number;
  readonly bytes: number;
}

/** The parts of some whole, by label. */
export interface Breakdown {
  readonly title: string;
  readonly unit: "bytes" | "probes";
  readonly parts: readonly (readonly [label: string, amount: number])[];
}

export interface ProbeData {
  readonly kind: "probes";
  readonly functionCount: number;
  /** Copies, and the functions that they are of. */
  readonly inlineeCount: number;
  readonly inlinedFunctionCount: number;
  readonly probeCount: number;
  readonly probeBytes: number;
  readonly descriptorBytes: number;
  readonly breakdowns: readonly Breakdown[];
  readonly inlinees: readonly Inlinee[];
  readonly forest: InlineForest;
}

export interface ComparedMeasure {
  readonly unit: "counts" | "samples" | "bytes" | "allocations";
  /** The totals. */
  readonly older: Count;
  readonly newer: Count;
}

/** A function or an allocation site that differs, with an amount for each measure. */
export interface Mover {
  readonly name: NameIndex;
  readonly place?: Place;
  readonly status: "added" | "gone" | "changed" | "hotter" | "colder" | "grew" | "shrank";
  /** As it is shown, if the verdict changed. */
  readonly verdicts?: string;
  readonly older: readonly Count[];
  readonly newer: readonly Count[];
}

export interface StackComparison {
  /** Its frames are names. */
  readonly stacks: StackTree;
  readonly ends: readonly { stack: number; older: readonly number[]; newer: readonly number[] }[];
}

export interface ComparisonData {
  readonly kind: "comparison";
  readonly profileKind: "instrumentation" | "sample" | "heap";
  readonly similarity?: number;
  readonly unchanged: number;
  readonly unlisted: number;
  readonly measures: readonly ComparedMeasure[];
  readonly movers: readonly Mover[];
  readonly graph?: StackComparison;
}

export type PageContent = InstrumentationData | HeapData | SampleData | ProbeData | ComparisonData;

export interface PageData {
  readonly title: string;
  readonly notes: readonly string[];
  readonly names: Names;
  readonly content: PageContent;
}
