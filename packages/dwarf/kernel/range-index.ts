import { allocate, allocateDirty } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { Vector } from "@profkit/primitives/kernel/vector";
import { MAX_RANGES, TOO_MANY_RANGES } from "../src/protocol";

@unmanaged
export class Range {
  start: u64;
  end: u64;
  value: u64;
}

export const RANGE_BYTES: u32 = 24;
// Sorting costs about as much as this many scans, and most indexes are asked less often.
const SCANS_BEFORE_SORTING = 48;

/** The ranges of the index that is being made. */
export const pendingRanges = changetype<Vector>(memory.data(offsetof<Vector>()));

export function addRange(start: u64, end: u64, value: u64): void {
  if (start >= end) return;
  if (pendingRanges.byteLength === MAX_RANGES * RANGE_BYTES) fail(TOO_MANY_RANGES, 0, 0, 0);
  const range = changetype<Range>(pendingRanges.extend(RANGE_BYTES));
  range.start = start;
  range.end = end;
  range.value = value;
}

export function indexPendingRanges(): RangeIndex {
  const ranges = allocateDirty(pendingRanges.byteLength);
  memory.copy(ranges, pendingRanges.start, pendingRanges.byteLength);
  return indexOf(ranges, u32(pendingRanges.byteLength) / RANGE_BYTES);
}

export function indexOf(ranges: usize, count: u32): RangeIndex {
  const index = changetype<RangeIndex>(allocate(offsetof<RangeIndex>()));
  index.ranges = ranges;
  index.count = count;
  return index;
}

/** Maps addresses to values, which are never 0. Ranges may overlap: the last one wins. */
@unmanaged
export class RangeIndex {
  ranges: usize;
  count: u32;
  /** The last answer holds up to this address. */
  sameUntil: u64;
  private scans: i32;
  // Every start and end, rising, and the range from each to the next.
  private bounds: usize;
  private boundCount: u32;
  private owners: usize;

  /** The value at an address, or 0. */
  find(pc: u64): u64 {
    if (this.owners === 0) {
      if (this.scans++ < SCANS_BEFORE_SORTING) return this.scan(pc);
      this.cutIntoPieces();
    }
    const next = this.boundsUpTo(pc);
    this.sameUntil = next < this.boundCount ? load<u64>(this.bounds + 8 * next) : u64.MAX_VALUE;
    const owner: usize = next === 0 ? 0 : load<usize>(this.owners + 4 * (next - 1));
    return owner === 0 ? 0 : changetype<Range>(owner).value;
  }

  private scan(pc: u64): u64 {
    let until = u64.MAX_VALUE;
    for (let at = this.ranges + this.count * RANGE_BYTES; at > this.ranges; ) {
      at -= RANGE_BYTES;
      const range = changetype<Range>(at);
      if (pc - range.start < range.end - range.start) {
        this.sameUntil = min(until, range.end);
        return range.value;
      }
      until = min(until, select(range.start, u64.MAX_VALUE, range.start > pc));
    }
    this.sameUntil = until;
    return 0;
  }

  private boundsUpTo(pc: u64): u32 {
    return countUpTo(this.bounds, 8, this.boundCount, pc);
  }

  // Paints the ranges from last to first. `unpainted` links past finished pieces, so each is painted once.
  private cutIntoPieces(): void {
    this.sortBounds();
    const owners = allocate(4 * u64(this.boundCount));
    const unpainted = allocateDirty(4 * u64(this.boundCount));
    for (let piece: u32 = 0; piece < this.boundCount; piece++) store<u32>(unpainted + 4 * piece, piece);
    let first: u32 = 0;
    for (let at = this.ranges + this.count * RANGE_BYTES; at > this.ranges; ) {
      at -= RANGE_BYTES;
      const range = changetype<Range>(at);
      // Neighbouring ranges mostly lie side by side, which spares the search.
      const isNear = first >= 2 && load<u64>(this.bounds + 8 * (first - 2)) === range.start;
      first = isNear ? first - 2 : this.boundsUpTo(range.start) - 1;
      let piece = followLinks(unpainted, first);
      for (; load<u64>(this.bounds + 8 * piece) < range.end; piece = followLinks(unpainted, piece)) {
        store<usize>(owners + 4 * piece, at);
        store<u32>(unpainted + 4 * piece, piece + 1);
      }
    }
    this.owners = owners;
  }

  private sortBounds(): void {
    const byteLength: usize = 16 * this.count;
    let bounds = allocateDirty(byteLength);
    let spare = allocateDirty(byteLength);
    for (let row: u32 = 0; row < this.count; row++) {
      v128.store(bounds + 16 * row, v128.load(this.ranges + row * RANGE_BYTES));
    }
    // A range's start and end are already a sorted pair.
    for (let width: usize = 16; width < byteLength; width *= 2) {
      for (let at: usize = 0; at < byteLength; at += 2 * width) {
        mergeRuns(
          bounds + at,
          bounds + min(at + width, byteLength),
          bounds + min(at + 2 * width, byteLength),
          spare + at,
        );
      }
      const merged = spare;
      spare = bounds;
      bounds = merged;
    }
    let end = bounds;
    for (let at = bounds; at < bounds + byteLength; at += 8) {
      if (end > bounds && load<u64>(at) === load<u64>(end - 8)) continue;
      store<u64>(end, load<u64>(at));
      end += 8;
    }
    this.bounds = bounds;
    this.boundCount = u32(end - bounds) / 8;
  }
}

/** How many rows open with a number that is at most `pc`. The numbers rise. */
export function countUpTo(rows: usize, rowBytes: usize, count: u32, pc: u64): u32 {
  let low: u32 = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >> 1;
    if (load<u64>(rows + rowBytes * middle) <= pc) low = middle + 1;
    else high = middle;
  }
  return low;
}

function mergeRuns(start: usize, middle: usize, end: usize, target: usize): void {
  let left = start;
  let right = middle;
  let out = target;
  // Code is mostly listed in the order of its addresses.
  if (middle === end || load<u64>(middle - 8) <= load<u64>(middle)) {
    for (; left < end; left += 16, out += 16) v128.store(out, v128.load(left));
    return;
  }
  for (; left < middle && right < end; out += 8) {
    const takesLeft = usize(load<u64>(left) <= load<u64>(right));
    store<u64>(out, min(load<u64>(left), load<u64>(right)));
    left += takesLeft << 3;
    right += (takesLeft ^ 1) << 3;
  }
  for (let rest = left < middle ? left : right; out < target + (end - start); out += 8, rest += 8)
    store<u64>(out, load<u64>(rest));
}

function followLinks(links: usize, from: u32): u32 {
  let at = from;
  while (load<u32>(links + 4 * at) !== at) {
    const skipped = load<u32>(links + 4 * load<u32>(links + 4 * at));
    store<u32>(links + 4 * at, skipped);
    at = skipped;
  }
  return at;
}
