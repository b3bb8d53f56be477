// Turns runtime addresses into code offsets. JavaScript knows the mappings; the regions in use are cached here.
import { EXTERNAL } from "../src/binary/byte-kinds";
import { NO_PID } from "../src/recording/layout";

/**
 * Writes three `f64` at `result`: the bounds of a region around an address, and the address of code offset 0, which is
 * infinite outside the binaries. With a `binary` of 0 or more, the address is an offset into its file.
 */
declare function findRegion(pid: i32, binary: i32, address: f64, result: usize): void;

// Only the kernel lies at 2^53 or above, so the top bits are free to name the binary of a file offset.
const ADDRESS_BITS = 53;
const ADDRESS_LIMIT = u64(1) << ADDRESS_BITS;
/** An address that is in no binary. */
export const NOWHERE = u64.MAX_VALUE;
const TOP_BIT = u64(1) << 63;
const CACHED_REGIONS = 32;

@unmanaged
class Region {
  start: u64;
  byteLength: u64;
  /** The code offset of `start`, or `EXTERNAL`. */
  offset: i32;
  pid: i32;
}

const cache = memory.data(CACHED_REGIONS * offsetof<Region>(), 8);
const answer = memory.data(24, 8);
const noRegion = changetype<Region>(memory.data(offsetof<Region>(), 8));
let oldest = 0;
let pid = NO_PID;
let recentOwn = noRegion;
let recentOther = noRegion;

/** Marks an address as an offset into the file of a binary. */
export function asFileOffset(address: u64, binary: i32): u64 {
  return address | (u64(binary + 1) << ADDRESS_BITS);
}

/** An address with no mark. */
export function asRuntimeAddress(address: u64): u64 {
  return address < ADDRESS_LIMIT ? address : NOWHERE;
}

export function forgetRegions(): void {
  memory.fill(cache, 0, CACHED_REGIONS * offsetof<Region>());
}

export function enterProcess(next: i32): void {
  if (next !== pid) recentOwn = recentOther = noRegion;
  pid = next;
}

export function offsetOf(address: u64): i32 {
  const inOwn = address - recentOwn.start;
  if (inOwn < recentOwn.byteLength) return recentOwn.offset + i32(inOwn);
  return address - recentOther.start < recentOther.byteLength ? EXTERNAL : lookUp(address);
}

/**
 * Writes the code offsets of an even number of addresses, and returns whether any may be in a binary. A program enters and leaves
 * the binary too irregularly for the processor to predict, so the first pass only computes.
 */
export function translate(addresses: usize, count: usize, offsets: usize): bool {
  // Lanes compare only with a sign, so both sides have their top bit flipped.
  const ownStart = i64x2.splat(recentOwn.start ^ TOP_BIT);
  const ownBytes = i64x2.splat(recentOwn.byteLength ^ TOP_BIT);
  const ownOffset = i32x4.splat(recentOwn.offset);
  const otherStart = i64x2.splat(recentOther.start ^ TOP_BIT);
  const otherBytes = i64x2.splat(recentOther.byteLength ^ TOP_BIT);
  let anyOwn = i64x2.splat(0);
  let allKnown = i64x2.splat(-1);
  for (let index: usize = 0; index < count; index += 2) {
    const pair = v128.load(addresses + 8 * index);
    const inOwn = i64x2.sub(pair, ownStart);
    const isOwn = i64x2.gt_s(ownBytes, inOwn);
    anyOwn = v128.or(anyOwn, isOwn);
    allKnown = v128.and(allKnown, v128.or(isOwn, i64x2.gt_s(otherBytes, i64x2.sub(pair, otherStart))));
    const found = v128.or(i32x4.add(inOwn, ownOffset), v128.not(isOwn));
    v128.store64_lane(offsets + 4 * index, i32x4.shuffle(found, found, 0, 2, 0, 2), 0);
  }
  if (i64x2.all_true(allKnown)) return v128.any_true(anyOwn);
  for (let index: usize = 0; index < count; index++) {
    store<i32>(offsets + 4 * index, inline.always(offsetOf(load<u64>(addresses + 8 * index))));
  }
  return true;
}

function lookUp(address: u64): i32 {
  if (address === NOWHERE) return EXTERNAL;
  const region = regionAt(address);
  if (region.offset === EXTERNAL) recentOther = region;
  else recentOwn = region;
  return region.offset === EXTERNAL ? EXTERNAL : region.offset + i32(address - region.start);
}

function regionAt(address: u64): Region {
  for (let index = 0; index < CACHED_REGIONS; index++) {
    const known = changetype<Region>(cache + index * offsetof<Region>());
    if (known.pid === pid && address - known.start < known.byteLength) return known;
  }
  const mark = address & ~(ADDRESS_LIMIT - 1);
  findRegion(pid, i32(mark >> ADDRESS_BITS) - 1, f64(address - mark), answer);
  const start = load<f64>(answer);
  const origin = load<f64>(answer, 16);
  const region = changetype<Region>(cache + oldest * offsetof<Region>());
  oldest = (oldest + 1) % CACHED_REGIONS;
  recentOwn = recentOther = noRegion;
  region.start = mark + u64(start);
  region.byteLength = u64(load<f64>(answer, 8) - start);
  region.offset = origin < Infinity ? i32(start - origin) : EXTERNAL;
  region.pid = pid;
  return region;
}
