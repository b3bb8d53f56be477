import { LLVM_RELEASES } from "@profkit/llvm-support";
import { BITMAPS_SINCE } from "./kernel-constants.js";

/** The format versions that one LLVM release writes. */
export interface ReleaseVersions {
  readonly release: number;
  /** The only raw version that its llvm-profdata reads. */
  readonly raw: number;
  /** Its tools read this indexed version and all older ones. */
  readonly indexed: number;
}

/** The versions of each release from 13 on. */
export const RELEASE_VERSIONS: readonly ReleaseVersions[] = [
  { release: 13, raw: 7, indexed: 7 },
  { release: 14, raw: 8, indexed: 7 },
  { release: 15, raw: 8, indexed: 8 },
  { release: 16, raw: 8, indexed: 9 },
  { release: 17, raw: 8, indexed: 10 },
  { release: 18, raw: 9, indexed: 11 },
  { release: 19, raw: 10, indexed: 12 },
  { release: 20, raw: 10, indexed: 12 },
  { release: 21, raw: 10, indexed: 12 },
  { release: 22, raw: 10, indexed: 13 },
  { release: 23, raw: 11, indexed: 14 },
];

/** Known from release notes and a few files, and not tested with those compilers. */
export const RELEASES_BEFORE_13: readonly ReleaseVersions[] = [
  { release: 4, raw: 4, indexed: 4 },
  { release: 5, raw: 4, indexed: 4 },
  { release: 6, raw: 4, indexed: 5 },
  { release: 9, raw: 4, indexed: 5 },
  { release: 10, raw: 5, indexed: 5 },
  { release: 11, raw: 5, indexed: 6 },
  { release: 12, raw: 5, indexed: 7 },
];

export const RAW_VERSIONS = { oldest: 4, newest: 11 } as const;
export const WRITTEN_VERSIONS = { oldest: 7, newest: 14 } as const;

/** The first indexed version with each feature. kernel-constants.ts has those that change a record's layout. */
export const SINCE = {
  /** Front-end hashes and counters took their present form. */
  modernFrontEnd: 7,
  memProf: 8,
  binaryIds: 9,
  pseudoCounts: 9,
  traces: 10,
  bitmaps: BITMAPS_SINCE,
  semicolonNames: 11,
  /** The same bits stand for other test vectors than in version 11. */
  renumberedBitmaps: 12,
  vtables: 12,
  loopEntries: 12,
  /** Front-end hashes lose their top four bits. */
  shortHashes: 13,
} as const;

export function indexedVersionOfRelease(llvmRelease: number): number {
  const found = RELEASE_VERSIONS.find(({ release }) => release === llvmRelease);
  if (found) return found.indexed;
  throw new RangeError(`llvmRelease must be from ${LLVM_RELEASES.oldest} to ${LLVM_RELEASES.newest}`);
}

/** The indexed versions of the oldest and the newest release that write a raw version. */
export function indexedVersionsOfRaw(rawVersion: number): [oldest: number, newest: number] {
  const before13: Record<number, [number, number]> = { 4: [4, 5], 5: [5, 7], 6: [7, 7] };
  const versions = RELEASE_VERSIONS.filter(({ raw }) => raw === rawVersion).map(({ indexed }) => indexed);
  return before13[rawVersion] ?? [Math.min(...versions), Math.max(...versions)];
}
