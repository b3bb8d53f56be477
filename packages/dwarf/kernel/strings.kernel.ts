// Copies many strings out of a section that passes through a window.
import { fail } from "@profkit/primitives/kernel/host";
import { stringLength } from "@profkit/primitives/kernel/strings";
import { Vector } from "@profkit/primitives/kernel/vector";
import { IN_STR, NO_STRING, STRING_PLACES, TOO_MANY_REREADS } from "../src/protocol";

const text = changetype<Vector>(memory.data(offsetof<Vector>()));
/** An i64 for each string: where it lies in the section, or `NO_STRING`. */
const offsets = changetype<Vector>(memory.data(offsetof<Vector>()));
let spans: usize = 0;
let mostBytes: f64 = 0;

/** Returns the address of that many more offsets, which are `NO_STRING`. */
export function addOffsets(count: usize): usize {
  const added = offsets.extend(8 * count);
  for (let index: usize = 0; index < count; index++) store<i64>(added + 8 * index, NO_STRING);
  return added;
}

/**
 * Sets the offsets at `added` for those of `rows` whose strings lie in the section, and returns their number. `texts`
 * is the first row's string among the cells of `AnnotatedVariables`.
 */
export function findOffsets(
  added: usize,
  texts: usize,
  rowCells: usize,
  rowCount: u32,
  rows: usize,
  count: usize,
): u32 {
  let found: u32 = 0;
  for (let index: usize = 0; index < count; index++) {
    const row = load<u32>(rows + 4 * index);
    const encoded = row < rowCount ? u64(load<f64>(texts + 4 * rowCells * row)) : 0;
    if (encoded % STRING_PLACES !== IN_STR) continue;
    store<u64>(added + 8 * index, encoded / STRING_PLACES);
    found++;
  }
  return found;
}

export function begin(results: usize, byteLimit: f64): void {
  spans = results;
  mostBytes = byteLimit;
}

/** Copies the strings that start in a window, which ends with a NUL. Returns the next offset after it. */
export function copyStrings(window: usize, byteLength: usize, windowOffset: f64): f64 {
  const start = u64(windowOffset);
  const end = start + byteLength;
  // Offsets come in no order, so the distance to the next is found without a branch. Those that have passed wrap around.
  let nearest = u64.MAX_VALUE;
  for (let index: usize = 0, count = offsets.byteLength / 8; index < count; index++) {
    const offset = load<u64>(offsets.start + 8 * index);
    if (offset - start < u64(byteLength)) copyString(index, window + usize(offset - start));
    nearest = min(nearest, offset - end);
  }
  return i64(nearest) < 0 ? NO_STRING : f64(end + nearest);
}

function copyString(index: usize, start: usize): void {
  const byteLength = stringLength(start);
  const target = addString(index, byteLength);
  for (let at: usize = 0; at < byteLength; at += 16) v128.store(target + at, v128.load(start + at));
}

/** Returns where a string's bytes go. A vector more may be written after them. */
export function addString(index: usize, byteLength: usize): usize {
  if (f64(text.byteLength) + f64(byteLength) > mostBytes) fail(TOO_MANY_REREADS, 0, 0, 0);
  store<usize>(spans + 8 * index, text.byteLength);
  store<usize>(spans + 8 * index, byteLength, 4);
  const target = text.extend(byteLength + 16);
  text.byteLength -= 16;
  return target;
}

export function textStart(): usize {
  return text.start;
}

export function textLength(): usize {
  return text.byteLength;
}
