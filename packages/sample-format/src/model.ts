/** A place in a function. */
export interface SampleLocation {
  /** The probe's index or, in a line-based profile, the line counted from the function's first. */
  line: number;
  discriminator: number;
}

/** A function that was called from some place, and how often. */
export interface CallTarget {
  name: string;
  count: bigint;
}

/** The count of one place. A count of 0 means cold; a place with no entry is unknown, and clang infers it. */
export interface BodySample extends SampleLocation {
  count: bigint;
  /** In rising order of name, each name once. */
  targets: readonly CallTarget[];
}

/** How often a virtual call at some place went through one vtable. */
export interface VtableCount extends SampleLocation, CallTarget {}

/** The samples of one copy of a function's code. */
export interface Samples {
  /** Mangled, as `decodeName` gives it. In a profile with `md5Names`, the name's hash in decimal. */
  name: string;
  /** As the file states it. It covers the inlinees, and need not equal the sum of the counts. */
  total: bigint;
  /** The checksum of the control-flow graph that the probe indexes refer to; 0 if there is none. */
  checksum: bigint;
  /** Bits: 1 was inlined, 2 should be inlined, 4 also copied into the function's own profile. */
  attributes: number;
  /** In rising order of location, each location once. */
  body: BodySample[];
  /** In rising order of location and then name, each pair once. */
  inlinees: InlineeSamples[];
  /** From LLVM 22 on. In the order of `inlinees`; absent if there are none. */
  vtables?: VtableCount[];
}

/** The samples of a function that is inlined at a location of its parent. */
export interface InlineeSamples extends Samples, SampleLocation {}

/** A caller in a context, with the location of its call. */
export interface ContextFrame extends SampleLocation {
  name: string;
}

/** A top-level entry: a function or, in a context-sensitive profile, a function under one chain of callers. */
export interface FunctionSamples extends Samples {
  /** How often the function was entered. */
  head: bigint;
  /** Outermost first. Empty unless the profile is context-sensitive. */
  callers: readonly ContextFrame[];
}

/** What holds for a whole profile. */
export interface SampleProfileTraits {
  /** Locations are pseudo-probe indexes, not lines. */
  probeBased: boolean;
  /** Entries are told apart by their callers too. */
  contextSensitive: boolean;
  /** llvm-profgen's pre-inliner chose the nesting. */
  preInlined: boolean;
  /** Discriminators are flow-sensitive (`-enable-fs-discriminator`). */
  fsDiscriminators: boolean;
  /** A function that is absent is not thereby cold. */
  partial: boolean;
  /** Only the names' hashes are known. */
  md5Names: boolean;
  /** Names have, or had before they were hashed, `.__uniq.N` suffixes, which clang must then keep. */
  uniqueSuffixes: boolean;
}

/** A sample profile, whichever form it was read from. */
export interface SampleProfile extends SampleProfileTraits {
  /** Each name, or each context, once. */
  functions: FunctionSamples[];
  /** The profile symbol list: the functions that the profiled binary had, sampled or not. */
  symbols: string[];
  /** The part of that list of which only the names' hashes are known, as LLVM after 23 can write it. */
  symbolHashes?: bigint[];
}

/** The bits of a function's or an inlinee's `attributes`. */
export const SAMPLE_ATTRIBUTES = { wasInlined: 1, shouldBeInlined: 2, duplicatedIntoBase: 4 } as const;
/** Shared by all the samples that call nothing. */
export const NO_TARGETS: readonly CallTarget[] = [];
export const NO_CALLERS: readonly ContextFrame[] = [];

export function noTraits(): SampleProfileTraits {
  return {
    probeBased: false,
    contextSensitive: false,
    preInlined: false,
    fsDiscriminators: false,
    partial: false,
    md5Names: false,
    uniqueSuffixes: false,
  };
}

/** A flat, line-based profile with no function. */
export function emptyProfile(): SampleProfile {
  return { ...noTraits(), functions: [], symbols: [] };
}

/** An entry with no samples. */
export function newFunction(name: string, callers: readonly ContextFrame[] = NO_CALLERS): FunctionSamples {
  return { name, total: 0n, checksum: 0n, attributes: 0, body: [], inlinees: [], head: 0n, callers };
}

/** An inlinee with no samples. */
export function newInlinee(name: string, line: number, discriminator: number): InlineeSamples {
  return { name, total: 0n, checksum: 0n, attributes: 0, body: [], inlinees: [], line, discriminator };
}

/** A location as LLVM prints it: `4`, or `4.2` with a discriminator. */
export function locationText({ line, discriminator }: SampleLocation): string {
  return discriminator === 0 ? `${line}` : `${line}.${discriminator}`;
}

/** What identifies an entry in its profile: `leaf`, or `main:2 @ run:6 @ leaf` with callers. */
export function contextText({ callers, name }: Pick<FunctionSamples, "callers" | "name">): string {
  let text = "";
  for (const caller of callers) text += `${caller.name}:${locationText(caller)} @ `;
  return text + name;
}

/** How many outermost callers two contexts have in common. Neighbours in a profile tend to share most. */
export function sharedDepth(a: readonly ContextFrame[], b: readonly ContextFrame[]): number {
  if (a === b) return a.length;
  const most = Math.min(a.length, b.length);
  let depth = 0;
  while (depth < most && (a[depth] === b[depth] || isSameFrame(a[depth], b[depth]))) depth++;
  return depth;
}

function isSameFrame(a: ContextFrame, b: ContextFrame): boolean {
  return a.line === b.line && a.discriminator === b.discriminator && a.name === b.name;
}

/** Whether some function or inlinee passes a test. */
export function hasAnywhere({ functions }: SampleProfile, test: (samples: Samples) => boolean): boolean {
  const passes = (samples: Samples): boolean => test(samples) || samples.inlinees.some(passes);
  return functions.some(passes);
}

/** Calls `visit` for some samples and for every inlinee below them, parents first. */
export function visitSamples(samples: Samples, visit: (samples: Samples) => void): void {
  visit(samples);
  for (const inlinee of samples.inlinees) visitSamples(inlinee, visit);
}
