import { type FunctionLayout, type InstrProfile, nameAt, renameFunctions } from "@profkit/instrprof-format";
import { decodeName, halvesOf, U64Index } from "@profkit/primitives";
import { carriedOver, type MatchOptions } from "../job/fit.js";
import type { OnDiagnostic } from "../job/job.js";
import { withSeparator } from "../pairing/name-parts.js";
import { type Candidate, type Pairing, pairNames, renamingOf } from "../pairing/pair-names.js";
import { counterFit } from "./check.js";

const FIRST_RELEASE_WITH_SEMICOLON = 18;
const [COLON, SEMICOLON] = [0x3a, 0x3b];

/** A profile with the names that a release, or a new build, gives its functions. */
export function withTargetNames(
  source: InstrProfile,
  options: MatchOptions & { readonly llvmRelease?: number },
  onWarning: OnDiagnostic,
): InstrProfile {
  const { llvmRelease, match } = options;
  const profile = llvmRelease === undefined ? source : renamed(source, spellingsFor(source, llvmRelease), onWarning);
  if (!match) return profile;
  return renamed(profile, carriedOver(counterFit(profile, { ...options, binary: match }), onWarning), onWarning);
}

/** The older of two profiles, with the newer one's name for each function that is found there under another. */
export function withNamesOf(newer: InstrProfile, older: InstrProfile): { profile: InstrProfile; pairing: Pairing } {
  const [before, after] = [older.functions.layout, newer.functions.layout];
  const [gone, added] = unsharedRows(before, after);
  const isOneSided = gone.length === 0 || added.length === 0;
  const pairing = isOneSided ? pairNames([], []) : pairNames(candidates(before, gone), candidates(after, added));
  return { profile: renamed(older, renamingOf(pairing.pairs)), pairing };
}

function renamed(profile: InstrProfile, newNames: ReadonlyMap<string, string>, onWarning?: OnDiagnostic): InstrProfile {
  return newNames.size > 0 ? renameFunctions(profile, newNames, { onWarning }) : profile;
}

// The front end has kept its colon.
function spellingsFor({ flags, functions, targetNames }: InstrProfile, llvmRelease: number): Map<string, string> {
  const [separator, other] =
    llvmRelease < FIRST_RELEASE_WITH_SEMICOLON ? ([":", SEMICOLON] as const) : ([";", COLON] as const);
  const spellings = new Map<string, string>();
  const respell = (stored: Uint8Array): void => {
    const name = stored.includes(other) ? decodeName(stored) : "";
    if (withSeparator(name, separator) !== name) spellings.set(name, withSeparator(name, separator));
  };
  if (!flags.ir) return spellings;
  for (let row = 0; row < functions.layout.length; row++) respell(nameAt(functions.layout, row));
  targetNames.forEach(respell);
  return spellings;
}

/** For each of two layouts, the first row of each name that the other lacks. */
function unsharedRows(older: FunctionLayout, newer: FunctionLayout): [gone: number[], added: number[]] {
  const [before, after] = [halvesOf(older.nameHashes), halvesOf(newer.nameHashes)];
  const known = new U64Index(newer.length);
  const isAdded = new Uint8Array(newer.length);
  for (let row = 0; row < newer.length; row++) isAdded[known.add(after[2 * row], after[2 * row + 1], row)] = 1;
  const gone: number[] = [];
  // Most names come in the same order on both sides, which spares a miss of the cache for each.
  for (let row = 0, next = 0; row < older.length; row++) {
    const [low, high] = [before[2 * row], before[2 * row + 1]];
    const isNext = isAdded[next] === 1 && after[2 * next] === low && after[2 * next + 1] === high;
    const found = isNext ? next : known.add(low, high, newer.length + row);
    if (found === newer.length + row) gone.push(row);
    if (found >= newer.length) continue;
    isAdded[found] = 0;
    next = found + 1;
  }
  const added: number[] = [];
  for (let row = isAdded.indexOf(1); row >= 0; row = isAdded.indexOf(1, row + 1)) added.push(row);
  return [gone, added];
}

// A name is decoded each time that it is visited, so that a million of them are never held at once.
function candidates(layout: FunctionLayout, rows: readonly number[]): Iterable<Candidate> {
  return {
    *[Symbol.iterator](): Generator<Candidate> {
      for (const row of rows) yield { name: decodeName(nameAt(layout, row)), checksum: layout.hashes[row] };
    },
  };
}
