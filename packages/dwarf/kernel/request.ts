// A request is one run of look-ups. If its addresses are told ahead, code that holds none of them need not be indexed.
import { Vector } from "@profkit/primitives/kernel/vector";
import { countUpTo, pendingRanges, RANGE_BYTES, Range } from "./range-index";

/** Counts from 1. */
export let request: u32 = 0;
/** Rising. It is empty if they are not known. */
export const expected = changetype<Vector>(memory.data(offsetof<Vector>()));
/** How many of them lay below the last range. */
let passed: u32 = 0;

export function nextRequest(): void {
  request++;
  expected.byteLength = passed = 0;
}

/** Room for the host to list the request's addresses in. */
export function expectAddresses(count: u32): usize {
  expected.reserve(8 * u64(count));
  return expected.extend(8 * count);
}

/** Drops the pending ranges from a byte on that hold no expected address. */
export function keepExpectedRanges(from: usize): void {
  let end = from;
  for (let at = from; at < pendingRanges.byteLength; at += RANGE_BYTES) {
    const range = changetype<Range>(pendingRanges.start + at);
    if (!holdsExpected(range.start, range.end)) continue;
    memory.copy(pendingRanges.start + end, changetype<usize>(range), RANGE_BYTES);
    end += RANGE_BYTES;
  }
  pendingRanges.byteLength = end;
}

// Most ranges start between the same two addresses as the one before.
function holdsExpected(start: u64, end: u64): bool {
  const count = u32(expected.byteLength) >> 3;
  const isNear = (passed === 0 || expectedAt(passed - 1) < start) && (passed === count || expectedAt(passed) >= start);
  if (!isNear) passed = start === 0 ? 0 : countUpTo(expected.start, 8, count, start - 1);
  return passed < count && expectedAt(passed) < end;
}

function expectedAt(index: u32): u64 {
  return load<u64>(expected.start + 8 * index);
}
