import { halvesOf } from "@profkit/primitives";
import { isPseudoCount } from "./counts.js";
import { VALUE_KINDS, VTABLE } from "./kernel-constants.js";
import { hasBitmaps } from "./layout.js";
import type { InstrProfile } from "./profile.js";
import { SINCE, WRITTEN_VERSIONS } from "./versions.js";

/**
 * The indexed version that a profile is written as by default: the one that its oldest toolchain reads, or the first
 * after that which holds its data and keeps its front-end hashes matching.
 */
export function defaultIndexedVersion(profile: InstrProfile): number {
  const { flags, origin } = profile;
  let version = Math.max(WRITTEN_VERSIONS.oldest, origin.readsVersion ?? 0);
  const needs: [version: number, isNeeded: () => boolean][] = [
    [SINCE.shortHashes, () => origin.shortHashes !== "no"],
    [SINCE.loopEntries, () => flags.loopEntries],
    [SINCE.vtables, () => hasVtableSites(profile)],
    [
      origin.bitmapNumbering === 18 ? SINCE.bitmaps : SINCE.renumberedBitmaps,
      () => hasBitmaps(profile.functions.layout),
    ],
    [SINCE.traces, () => flags.temporal],
    [SINCE.pseudoCounts, () => hasPseudoCounts(profile)],
  ];
  for (const [since, isNeeded] of needs) {
    if (since > version && isNeeded()) version = since;
  }
  return version;
}

export function hasPseudoCounts({ functions: { layout, counters } }: InstrProfile): boolean {
  const halves = halvesOf(counters);
  return layout.counterStarts.some((start) => isPseudoCount(halves, start));
}

export function hasVtableSites({ functions: { layout } }: InstrProfile): boolean {
  for (let cell = VTABLE; cell < VALUE_KINDS * layout.length; cell += VALUE_KINDS) {
    if (layout.siteStarts[cell + 1] > layout.siteStarts[cell]) return true;
  }
  return false;
}
