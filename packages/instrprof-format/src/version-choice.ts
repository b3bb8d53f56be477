import { halvesOf } from "@profkit/primitives";
import { isPseudoCount } from "./counts.js";
import { rowsWhere, siteCountAt, VTABLE } from "./function-table.js";
import type { InstrProfile } from "./profile.js";
import { SINCE, WRITTEN_VERSIONS } from "./versions.js";

/**
 * The indexed version that a profile is written as by default: the one that its oldest toolchain reads, or the first
 * after that which holds its data and keeps its front-end hashes matching.
 */
export function defaultIndexedVersion(profile: InstrProfile): number {
  const { flags, origin } = profile;
  const needs = [
    WRITTEN_VERSIONS.oldest,
    origin.readsVersion,
    countPseudoCounts(profile) > 0 && SINCE.pseudoCounts,
    flags.temporal && SINCE.traces,
    countBitmaps(profile) > 0 && (origin.bitmapNumbering === 18 ? SINCE.bitmaps : SINCE.renumberedBitmaps),
    countVtableUsers(profile) > 0 && SINCE.vtables,
    flags.loopEntries && SINCE.loopEntries,
    origin.shortHashes !== "no" && SINCE.shortHashes,
  ];
  return Math.max(...needs.filter((version) => typeof version === "number"));
}

export function countPseudoCounts({ functions: { layout, counters } }: InstrProfile): number {
  const halves = halvesOf(counters);
  return rowsWhere(layout, (row) => isPseudoCount(halves, layout.counterStarts[row])).length;
}

export function countBitmaps({ functions: { layout } }: InstrProfile): number {
  return rowsWhere(layout, (row) => layout.bitmapLengths[row] > 0).length;
}

export function countVtableUsers({ functions: { layout } }: InstrProfile): number {
  return rowsWhere(layout, (row) => siteCountAt(layout, row, VTABLE) > 0).length;
}
