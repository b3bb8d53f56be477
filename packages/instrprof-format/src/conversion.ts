import { halvesOf } from "@profkit/primitives";
import { MAX_SITE_ENTRIES, VTABLE } from "./kernel-constants.js";
import { hasBitmaps, nameAt, rowsWhere, withColumns } from "./layout.js";
import { isDigest, isRustName } from "./origin.js";
import type { InstrProfile } from "./profile.js";
import { selectRows } from "./row-selection.js";
import { joinEqualRecords } from "./transform.js";
import { defaultIndexedVersion, hasPseudoCounts, hasVtableSites } from "./version-choice.js";
import { indexedVersionOfRelease, SINCE, WRITTEN_VERSIONS } from "./versions.js";
import type { WarningOptions } from "./warnings.js";

/** Who will read what is written. */
export interface TargetOptions extends WarningOptions {
  /** The release that will consume the profile, 13 to 23. */
  readonly llvmRelease?: number;
}

interface Target extends TargetOptions {
  readonly version: number;
  /** Whether the caller chose the version, and so wants the profile converted for that compiler. */
  readonly chosen: boolean;
}

const COLON = 0x3a;
const SEMICOLON = 0x3b;
const FIRST_RELEASE_WITH = { byteCoverage: 14, byteCoverageInText: 18, loopEntries: 20 } as const;

/** Chooses the version, and makes the profile fit it. */
export function convertForIndexed(
  source: InstrProfile,
  options: TargetOptions & { readonly version?: number },
): { profile: InstrProfile; version: number } {
  const { llvmRelease } = options;
  const newest = llvmRelease === undefined ? undefined : indexedVersionOfRelease(llvmRelease);
  const asked = options.version ?? newest;
  const version = asked ?? defaultIndexedVersion(source);
  if (!Number.isInteger(version) || version < WRITTEN_VERSIONS.oldest || version > WRITTEN_VERSIONS.newest) {
    throw new RangeError(`version must be from ${WRITTEN_VERSIONS.oldest} to ${WRITTEN_VERSIONS.newest}`);
  }
  if (version > (newest ?? version)) throw new RangeError(`LLVM ${llvmRelease} does not read version ${version}`);
  const target = { ...options, version, chosen: asked !== undefined };
  const profile = convert(source, target);
  warnOfIndexedLosses(profile, target);
  warnOfLocalNames(profile, target);
  if (!target.chosen) warnOfReaders(profile, target);
  return { profile, version };
}

export function convertForText(source: InstrProfile, options: TargetOptions): InstrProfile {
  const { llvmRelease } = options;
  const { flags } = source;
  if (flags.entryOnly) dropped(options, "text cannot mark a profile as entry-only, so clang will not match it");
  if (llvmRelease === undefined) return source;
  const profile = convert(source, { ...options, version: indexedVersionOfRelease(llvmRelease), chosen: true });
  if (!flags.byteCoverage || llvmRelease >= FIRST_RELEASE_WITH.byteCoverageInText) return profile;
  dropped(options, `the text of LLVM ${llvmRelease} cannot mark counters as one-byte coverage`);
  return { ...profile, flags: { ...profile.flags, byteCoverage: false } };
}

function convert(source: InstrProfile, target: Target): InstrProfile {
  const steps = [fitTraces, fitBitmaps, fitVtables, fitFlags, fitHashes];
  return steps.reduce((profile, step) => step(profile, target), source);
}

function fitTraces(profile: InstrProfile, target: Target): InstrProfile {
  if (!profile.flags.temporal || target.version >= SINCE.traces) return profile;
  dropped(target, `version ${target.version} cannot hold temporal traces, so they are left out`);
  return { ...profile, flags: { ...profile.flags, temporal: false }, traces: [], traceStreamSize: 0 };
}

function fitBitmaps(profile: InstrProfile, target: Target): InstrProfile {
  const { version } = target;
  const numbering = version >= SINCE.renumberedBitmaps ? 19 : 18;
  if (version >= SINCE.bitmaps && (profile.origin.bitmapNumbering ?? numbering) === numbering) return profile;
  if (!hasBitmaps(profile.functions.layout)) return profile;
  const why = version < SINCE.bitmaps ? "cannot hold them" : "numbers their bits differently";
  dropped(target, `the MC/DC bitmaps are left out, as version ${version} ${why}`);
  const { layout } = profile.functions;
  const bitmapLengths = new Uint32Array(layout.length);
  return { ...profile, functions: { ...profile.functions, layout: withColumns(layout, { bitmapLengths }) } };
}

function fitVtables(profile: InstrProfile, target: Target): InstrProfile {
  if (target.version >= SINCE.vtables || !hasVtableSites(profile)) return profile;
  dropped(target, `version ${target.version} cannot hold vtable profiles, so they are left out`);
  const rows = rowsWhere(profile.functions.layout, () => true);
  return { ...profile, functions: selectRows(profile.functions, rows, VTABLE) };
}

function fitFlags(profile: InstrProfile, target: Target): InstrProfile {
  const { flags } = profile;
  const { version, llvmRelease = Number.POSITIVE_INFINITY } = target;
  if (flags.byteCoverage && llvmRelease < FIRST_RELEASE_WITH.byteCoverage) {
    incompatible(target, `LLVM ${llvmRelease} does not know one-byte coverage, and will take it for counts`);
  }
  if (version < SINCE.pseudoCounts && (profile.origin.readsVersion ?? version + 1) > version) {
    if (hasPseudoCounts(profile)) incompatible(target, `version ${version} takes pseudo counts for real ones`);
  }
  if (!flags.loopEntries || (version >= SINCE.loopEntries && llvmRelease >= FIRST_RELEASE_WITH.loopEntries)) {
    return profile;
  }
  incompatible(target, "before release 20, clang places counters without loop entries, and will misread these");
  return { ...profile, flags: { ...flags, loopEntries: false } };
}

// The version of a front-end profile tells clang how to hash each function.
function fitHashes(profile: InstrProfile, target: Target): InstrProfile {
  const { origin, functions } = profile;
  const { layout } = functions;
  const clangRows = (test: (hash: bigint, row: number) => boolean): number[] =>
    rowsWhere(layout, (row) => test(layout.hashes[row], row) && !isRustName(nameAt(layout, row)));
  // One who names an older release knows better than a guess.
  if (target.version < SINCE.shortHashes && origin.shortHashes === "yes") {
    const halves = halvesOf(layout.hashes);
    const lost = clangRows((hash, row) => isDigest(halves, row) && hash >> 60n === 0n).length;
    const message = `clang 22 cut hashes to 60 bits (${lost} here), so in version ${target.version} clang will not match them`;
    if (lost > 0) incompatible(target, message, "llvm-cov still matches them.");
  }
  if (target.version < SINCE.shortHashes || !origin.longHashes) return profile;
  const rows = clangRows((hash) => hash >> 60n !== 0n);
  if (rows.length === 0) return profile;
  if (!target.chosen) {
    const message = `functions keep the hashes of clang 21 or older (${rows.length} here), so clang 22 and later will not match them`;
    incompatible(
      target,
      message,
      "Write for release 22 to convert them, unless the profile is for llvm-cov.",
      "convert-hashes",
    );
    return profile;
  }
  const hashes = layout.hashes.slice();
  for (const row of rows) hashes[row] = BigInt.asUintN(60, hashes[row]);
  const message = `hashes are cut to 60 bits for clang 22 and later (${rows.length} here)`;
  incompatible(target, message, "llvm-cov will not match them with a binary from an older clang.");
  return joinEqualRecords({ ...profile, functions: { ...functions, layout: withColumns(layout, { hashes }) } }, target);
}

function warnOfIndexedLosses({ functions, binaryIds, flags, origin }: InstrProfile, target: Target): void {
  const { entryStarts } = functions.values;
  if (hasCrowdedSite(entryStarts)) {
    dropped(target, `a value site keeps only its ${MAX_SITE_ENTRIES} most frequent values, the format's limit`);
  }
  // Nothing is said where the toolchain's own tool would have dropped them too.
  if (binaryIds.length > 0 && target.version < SINCE.binaryIds && (origin.writesVersion ?? 0) >= SINCE.binaryIds) {
    dropped(target, `version ${target.version} cannot hold binary ids, so they are left out`);
  }
  if (!flags.ir && functions.layout.length > 0 && (origin.readsVersion ?? target.version) < SINCE.modernFrontEnd) {
    incompatible(target, "clang before 12 hashed and counted functions differently, so some may not match");
  }
}

function hasCrowdedSite(entryStarts: Uint32Array): boolean {
  for (let site = 1; site < entryStarts.length; site++) {
    if (entryStarts[site] - entryStarts[site - 1] > MAX_SITE_ENTRIES) return true;
  }
  return false;
}

// IR profiles name a local function `file:name` up to release 17 and `file;name` since. A later clang tries both.
function warnOfLocalNames({ flags, functions: { layout }, origin }: InstrProfile, target: Target): void {
  const { readsVersion = Number.POSITIVE_INFINITY, writesVersion = 0 } = origin;
  const isMixed = readsVersion < SINCE.semicolonNames && writesVersion >= SINCE.semicolonNames;
  const isForOlder = target.chosen && target.version < SINCE.semicolonNames;
  if (!flags.ir || !(isMixed || isForOlder)) return;
  const count = rowsWhere(layout, (row) => nameAt(layout, row).includes(SEMICOLON)).length;
  const hasOldSpelling = (row: number): boolean =>
    !nameAt(layout, row).includes(SEMICOLON) && nameAt(layout, row).includes(COLON);
  if (count === 0 || (!isForOlder && rowsWhere(layout, hasOldSpelling).length === 0)) return;
  const effect = isMixed ? "their counts from older releases stay apart" : "an older clang will not match them";
  incompatible(target, `clang 18 and later name local functions differently (${count} here), so ${effect}`);
}

function warnOfReaders({ origin }: InstrProfile, target: Target): void {
  const { version } = target;
  if (origin.shortHashes === "likely" && version === SINCE.shortHashes && origin.writesVersion !== version) {
    const message = "version 13 is written, as the few large functions have hashes like those of clang 22";
    incompatible(target, message, "If an older clang made the inputs, name its release.", "name-release");
  }
  // When one toolchain made all the inputs, data that needs a newer version proves that it reads that version.
  const { readsVersion = version, mayReadVersion = readsVersion, writesVersion } = origin;
  if (mayReadVersion < version && (readsVersion !== writesVersion || readsVersion < WRITTEN_VERSIONS.oldest)) {
    incompatible(target, `version ${version} is written, which the oldest toolchain among the inputs may not read`);
  }
}

function dropped(options: WarningOptions, message: string): void {
  options.onWarning?.({ code: "data-dropped", message });
}

function incompatible(options: WarningOptions, message: string, remedy?: string, remedyCode?: string): void {
  options.onWarning?.({ code: "compatibility", message, remedy, remedyCode });
}
