import { decodeText, halvesOf } from "@profkit/primitives";
import type { ProfileFlags } from "./flags.js";
import { type FunctionLayout, hasBitmaps, nameAt } from "./layout.js";
import { SINCE } from "./versions.js";

/** What a profile's contents say of the toolchains that made it. The writers choose a version by it. */
export interface ProfileOrigin {
  /** The newest indexed version that all of them are sure to read. Text does not tell. */
  readonly readsVersion?: number;
  /** The newest indexed version that all of them may read. */
  readonly mayReadVersion?: number;
  /** The newest indexed version that one of them is sure to write. */
  readonly writesVersion?: number;
  /** Some front-end hashes have all 64 bits, as clang makes them up to 21. */
  readonly longHashes: boolean;
  /** Whether some front-end hashes were cut to 60 bits, as clang does from 22. */
  readonly shortHashes: "no" | "likely" | "yes";
  /** The numbering of the MC/DC bitmaps, by the release that brought it. Text does not tell. */
  readonly bitmapNumbering?: 18 | 19;
}

export const NO_ORIGIN: ProfileOrigin = { longHashes: false, shortHashes: "no" };

/** The top four bits of a hash's upper half. */
const LONG_HASH_MASK = 0xf000_0000;
// One 64-bit digest in 16 has its top four bits clear by chance.
const DIGESTS_TO_BE_SURE = 3;
const STATEMENT_KINDS = 32;
const RUST_NAME = /(^|:)_?(_R[A-Z]|_ZN.*17h[0-9a-f]{16}E)/;

/** What the functions tell of their origin. */
interface Evidence {
  readonly hashes: BigUint64Array;
  readonly nameOf: (row: number) => Uint8Array;
  /** False spares a pass over all rows. */
  readonly mayHaveLongHash: boolean;
  readonly hasBitmaps: boolean;
}

export function evidenceOf(layout: FunctionLayout): Evidence {
  return {
    hashes: layout.hashes,
    nameOf: (row: number): Uint8Array => nameAt(layout, row),
    mayHaveLongHash: true,
    hasBitmaps: hasBitmaps(layout),
  };
}

/** `versions` bounds the indexed version of the toolchain that wrote the profile. Text has no bounds. */
export function originOf(evidence: Evidence, flags: ProfileFlags, versions?: readonly [number, number]): ProfileOrigin {
  const hashes = flags.ir ? NO_ORIGIN : frontEndHashes(evidence, versions ?? [0, Number.POSITIVE_INFINITY]);
  const numbering = versions && versions[0] < SINCE.renumberedBitmaps ? 18 : 19;
  return {
    longHashes: hashes.longHashes,
    shortHashes: hashes.shortHashes,
    mayReadVersion: versions && newestReadable(versions[1], hashes),
    readsVersion: versions?.[0],
    writesVersion: versions?.[0],
    bitmapNumbering: versions && evidence.hasBitmaps ? numbering : undefined,
  };
}

export function joinOrigins(a: ProfileOrigin, b: ProfileOrigin): ProfileOrigin {
  if (a === b) return a;
  const pick = <T extends number>(choose: (x: number, y: number) => number, x?: T, y?: T): T | undefined =>
    x === undefined || y === undefined ? (x ?? y) : (choose(x, y) as T);
  const longHashes = a.longHashes || b.longHashes;
  const shortHashes = a.shortHashes === "yes" || b.shortHashes === "no" ? a.shortHashes : b.shortHashes;
  return {
    mayReadVersion: pick(Math.min, a.mayReadVersion, b.mayReadVersion),
    readsVersion: pick(Math.min, a.readsVersion, b.readsVersion),
    writesVersion: pick(Math.max, a.writesVersion, b.writesVersion),
    longHashes,
    // A guess from one input yields to what another one shows.
    shortHashes: shortHashes === "likely" && longHashes ? "no" : shortHashes,
    bitmapNumbering: pick(Math.max, a.bitmapNumbering, b.bitmapNumbering),
  };
}

/** rustc's hashes have 64 bits in every release, and only llvm-cov matches them. */
export function isRustName(name: Uint8Array): boolean {
  return RUST_NAME.test(decodeText(name));
}

/**
 * Whether a front-end hash is a digest. clang hashes up to ten statements by packing their kinds, six bits each, and
 * that is the same in every release. Only a larger function gets a digest.
 */
export function isDigest(hashHalves: Uint32Array, row: number): boolean {
  let low = hashHalves[2 * row] | 0;
  let high = hashHalves[2 * row + 1] | 0;
  if ((high & LONG_HASH_MASK) !== 0) return true;
  for (; (low | high) !== 0; low = (low >>> 6) | (high << 26), high >>>= 6) {
    if ((low & 63) === 0 || (low & 63) > STATEMENT_KINDS) return true;
  }
  return false;
}

// What clang 22 made is written as version 12 too, unless its hashes need 13.
function newestReadable(version: number, { longHashes }: ProfileOrigin): number {
  if (version !== SINCE.shortHashes - 1 && version !== SINCE.shortHashes) return version;
  return longHashes ? SINCE.shortHashes - 1 : SINCE.shortHashes;
}

// Releases 19 to 22 write the same raw version, so only the hashes can tell 22 from the others.
function frontEndHashes(
  { hashes, nameOf, mayHaveLongHash }: Evidence,
  [oldest, newest]: readonly [number, number],
): ProfileOrigin {
  const halves = halvesOf(hashes);
  let shortDigests = 0;
  for (let row = 0; mayHaveLongHash && row < hashes.length; row++) {
    if ((halves[2 * row + 1] & LONG_HASH_MASK) === 0) continue;
    if (!isRustName(nameOf(row))) return { longHashes: true, shortHashes: "no" };
    if (oldest < SINCE.shortHashes) return NO_ORIGIN;
  }
  // From the end, where digests come sooner: libraries have the larger functions, and are linked last.
  for (let row = hashes.length - 1; row >= 0 && shortDigests < DIGESTS_TO_BE_SURE; row--) {
    if ((halves[2 * row + 1] & LONG_HASH_MASK) === 0 && isDigest(halves, row) && !isRustName(nameOf(row)))
      shortDigests++;
  }
  if (shortDigests === 0) return NO_ORIGIN;
  // The version says that these were not cut: their top bits are clear by chance.
  if (newest < SINCE.shortHashes) return { longHashes: true, shortHashes: "no" };
  const sure = oldest >= SINCE.shortHashes || shortDigests === DIGESTS_TO_BE_SURE;
  return { longHashes: false, shortHashes: sure ? "yes" : "likely" };
}
