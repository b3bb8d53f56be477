import {
  type FunctionLayout,
  type InstrProfile,
  nameAt,
  renameFunctions,
  unsharedRows,
} from "@profkit/instrprof-format";
import { decodeName } from "@profkit/primitives";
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

// A name is decoded each time that it is visited, so that a million of them are never held at once.
function candidates(layout: FunctionLayout, rows: readonly number[]): Iterable<Candidate> {
  return {
    *[Symbol.iterator](): Generator<Candidate> {
      for (const row of rows) yield { name: decodeName(nameAt(layout, row)), checksum: layout.hashes[row] };
    },
  };
}
