import type { InstrProfile } from "@profkit/instrprof-format";
import { type AnyObjectFile, decodeText } from "@profkit/primitives";

/** The releases of llvm-cov whose output can be asked for, both ends included. */
export const COVERAGE_RELEASES = { oldest: 10, newest: 23 } as const;

/** The first release of llvm-cov with each behaviour. */
export const SINCE = {
  gapFlag: 11,
  branches: 12,
  lcovBranchesHit: 13,
  ignoresOtherCsBit: 15,
  mcdc: 18,
  mapsAnyEntry: 18,
  vectorsByResult: 19,
  fittedRules: 19,
  foldsOneOutcome: 20,
  listsMacroBranches: 20,
  addsByteCounts: 20,
  binaryCounts: 20,
  plainBranches: 20,
  unifiesBranches: 21,
  decisionTallies: 21,
  vectorsByBit: 22,
  testVectors: 22,
  nestedDecisions: 23,
} as const;

/** The `version` of the JSON export, newest first. */
export const JSON_VERSIONS = [
  { since: 22, version: "3.1.0" },
  { since: 21, version: "3.0.1" },
  { since: 11, version: "2.0.1" },
  { since: 0, version: "2.0.0" },
] as const;

/** The releases that write each version of the mapping, from 4 on. */
const MAPPING_RELEASES: Readonly<Record<number, readonly [number, number]>> = {
  4: [11, 11],
  5: [12, 12],
  6: [13, 17],
  7: [18, COVERAGE_RELEASES.newest],
};

/** The newest release that writes each version of the indexed profile, from 7 on. */
const PROFILE_RELEASES: Readonly<Record<number, number>> = { 7: 14, 8: 15, 9: 16, 10: 17, 11: 18, 12: 22, 13: 22 };
const LAST_WITH_LONG_HASHES = 21;

/** For each release from 12 on, the first rustc 1.x that ships with it. */
const FIRST_RUSTC = [52, 56, 60, 65, 70, 73, 78, 82, 87, 91, 95];
const FIRST_RUSTC_RELEASE = 12;

/** The release that built an object: as its `.comment` says, or else the newest that its formats allow. */
export function releaseOf(object: AnyObjectFile, mappingVersion: number, profiles: readonly InstrProfile[]): number {
  const [oldest, newest] = MAPPING_RELEASES[mappingVersion] ?? [COVERAGE_RELEASES.oldest, COVERAGE_RELEASES.oldest];
  const stated = statedReleases(object).filter((release) => release >= oldest);
  if (stated.length > 0) return Math.min(COVERAGE_RELEASES.newest, Math.max(...stated));
  const written = profiles.length > 0 ? Math.max(...profiles.map(newestWriterOf)) : newest;
  return Math.max(oldest, Math.min(newest, written));
}

// Apple numbers its clang differently, but writes no ELF.
function statedReleases(object: AnyObjectFile): number[] {
  const comment = decodeText(object.section(".comment")?.read() ?? new Uint8Array());
  const clang = Array.from(comment.matchAll(/clang version (\d+)\./g), ([, release]) => Number(release));
  const rustc = Array.from(
    comment.matchAll(/rustc version 1\.(\d+)\./g),
    ([, minor]) => FIRST_RUSTC_RELEASE + FIRST_RUSTC.findLastIndex((first) => first <= Number(minor)),
  );
  return [...new Set(rustc.length > 0 ? rustc : clang)];
}

function newestWriterOf({ origin }: InstrProfile): number {
  const release = PROFILE_RELEASES[origin.writesVersion ?? 0] ?? COVERAGE_RELEASES.newest;
  return origin.longHashes && origin.shortHashes === "no" ? Math.min(release, LAST_WITH_LONG_HASHES) : release;
}
