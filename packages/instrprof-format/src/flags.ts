import { FormatError } from "@profkit/primitives";

/** How a profile was instrumented. With none set, it is a front-end profile of plain counts. */
export interface ProfileFlags {
  readonly ir: boolean;
  /** Some records come from a context-sensitive run. Their hashes have bit 60 set. */
  readonly contextSensitive: boolean;
  /** Counter 0 is the entry block. Without this, counter 0 of an IR profile is not the number of calls. */
  readonly entryFirst: boolean;
  readonly loopEntries: boolean;
  /** A run only records whether it reached a block, so a merged counter counts runs. */
  readonly byteCoverage: boolean;
  readonly entryOnly: boolean;
  readonly temporal: boolean;
}

// Positions in the version word. Counters mean different things in profiles that differ in a flag with a `kind`.
const FLAGS = [
  { name: "entryFirst", bit: 58, kind: "entry-first" },
  { name: "loopEntries", bit: 55, kind: "loop-entry" },
  { name: "entryOnly", bit: 61, kind: "entry-only" },
  { name: "byteCoverage", bit: 60, kind: "one-byte coverage" },
  { name: "ir", bit: 56, kind: "IR" },
  { name: "contextSensitive", bit: 57 },
  { name: "temporal", bit: 63 },
] as const;

const maskOf = (bit: number): number => 2 ** (bit - 32);
export const MEMPROF_MASK = maskOf(62);
const DEBUG_INFO_MASK = maskOf(59);

const decoded = new Map<number, ProfileFlags>();

/** Decodes the upper half of a version word that stands at `byteOffset`. */
export function decodeFlags(word: number, byteOffset: number): ProfileFlags {
  const known = decoded.get(word);
  if (known) return known;
  const flags = Object.fromEntries(FLAGS.map(({ name, bit }) => [name, (word & maskOf(bit)) !== 0])) as Record<
    keyof ProfileFlags,
    boolean
  >;
  const unknown = word & ~(MEMPROF_MASK | DEBUG_INFO_MASK) & ~FLAGS.reduce((all, { bit }) => all | maskOf(bit), 0);
  if (unknown !== 0) {
    throw new FormatError({
      code: "unsupported",
      byteOffset,
      message: `bit ${63 - Math.clz32(unknown)} of the version word is not a known flag`,
      remedy: "If the file is not damaged, a newer LLVM wrote it: update profkit.",
    });
  }
  decoded.set(word, flags);
  return flags;
}

export function encodeFlags(flags: ProfileFlags): number {
  return FLAGS.reduce((word, { name, bit }) => (flags[name] ? word + maskOf(bit) : word), 0);
}

export const NO_FLAGS = /* @__PURE__ */ decodeFlags(0, 0);

export function joinFlags(a: ProfileFlags, b: ProfileFlags): ProfileFlags {
  return a === b ? a : decodeFlags(encodeFlags(a) | encodeFlags(b), 0);
}

/** What a profile's counters mean, such as "front-end" or "entry-first IR". Only profiles of one kind add up. */
export function profileKindOf(flags: ProfileFlags): string {
  let kind = "";
  for (const flag of FLAGS) {
    if ("kind" in flag && flags[flag.name]) kind += `${flag.kind} `;
  }
  return flags.ir ? kind.trimEnd() : `${kind}front-end`;
}
