// Copies many strings out of a section that passes through a window.
import { fail } from "@profkit/primitives/kernel/host";
import { stringLength } from "@profkit/primitives/kernel/strings";
import { Vector } from "@profkit/primitives/kernel/vector";
import { NO_STRING, TOO_MANY_REREADS } from "../src/protocol";

const text = changetype<Vector>(memory.data(offsetof<Vector>()));
/** An f64 for each string. */
let offsets: usize = 0;
let count: usize = 0;
let spans: usize = 0;
let mostBytes: f64 = 0;

export function begin(sectionOffsets: usize, stringCount: usize, results: usize, byteLimit: f64): void {
  offsets = sectionOffsets;
  count = stringCount;
  spans = results;
  mostBytes = byteLimit;
}

/** Copies the strings that start in a window, which ends with a NUL. Returns the next offset after it. */
export function copyStrings(window: usize, byteLength: usize, windowOffset: f64): f64 {
  const end = windowOffset + f64(byteLength);
  let next = f64.MAX_VALUE;
  for (let index: usize = 0; index < count; index++) {
    const offset = load<f64>(offsets + 8 * index);
    if (offset >= end) next = offset < next ? offset : next;
    else if (offset >= windowOffset) copyString(index, window + usize(offset - windowOffset));
  }
  return next === f64.MAX_VALUE ? NO_STRING : next;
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
