// Checked reading of a part of the section. Hot loops copy `at` to a local, and store it back for what is rare.
import { fail } from "@profkit/primitives/kernel/host";
import {
  ANY_FIELD,
  BAD_TAG,
  CALL_INDEX,
  DISCRIMINATOR,
  INLINEE_COUNT,
  INLINEE_GUID,
  LEB_TOO_LARGE,
  NOT_32_BITS,
  PROBE_COUNT,
  PROBE_INDEX,
  TRUNCATED,
} from "../src/kernel-constants";

export const GUID_BYTES: usize = 8;
/** An inlinee's call index, GUID and two counts, when each number takes one byte. */
export const SHORT_INLINEE_BYTES: usize = 11;
export const IS_SENTINEL: u32 = 0x20;
export const HAS_DISCRIMINATOR: u32 = 0x40;
export const IS_DELTA: u32 = 0x80;
export const TYPE_BITS: u32 = 0x0f;
const LAST_TYPE: u32 = 2;
// Assemblers may pad a LEB128 with empty bytes, so its length is limited apart from its value.
const MAX_LEB_BYTES: usize = 16;
const MAX_EXACT: i64 = (i64(1) << 53) - 1;

export let at: usize = 0;
export let end: usize = 0;
let isBigEndian = false;
let pointerSize: usize = 8;

/** The fields of the probe last read. `operand` is a delta, an absolute address, or the GUID that a sentinel names. */
export let probeIndex: u32 = 0;
export let tag: u32 = 0;
export let operand: u64 = 0;
export let discriminator: u32 = 0;

/** The fields of the function record last read. */
export let callIndex: u32 = 0;
export let guid: u64 = 0;
export let probeCount: u32 = 0;
export let inlineeCount: u32 = 0;

export function setEncoding(littleEndian: bool, wordSize: usize): void {
  isBigEndian = !littleEndian;
  pointerSize = wordSize;
}

export function setInput(start: usize, limit: usize): void {
  at = start;
  end = limit;
}

export function seek(position: usize): void {
  at = position;
}

export function readTopLevelHeader(): void {
  guid = readWord(GUID_BYTES, ANY_FIELD);
  readCounts();
}

export function readInlineeHeader(): void {
  callIndex = readU32(CALL_INDEX);
  guid = readWord(GUID_BYTES, INLINEE_GUID);
  readCounts();
}

/** The general path. Nearly all probes take the short one below. */
export function readProbe(): void {
  probeIndex = readU32(PROBE_INDEX);
  tag = inline.always(readByte());
  if ((tag & TYPE_BITS) > LAST_TYPE || (tag & IS_SENTINEL && tag & IS_DELTA)) fail(BAD_TAG, at - 1, 0, tag);
  operand =
    tag & IS_DELTA ? inline.always(readLeb(true)) : readWord(tag & IS_SENTINEL ? GUID_BYTES : pointerSize, ANY_FIELD);
  discriminator = tag & HAS_DISCRIMINATOR ? readU32(DISCRIMINATOR) : 0;
}

/** Reads the first probe of a top-level record if it is a sentinel. */
export function acceptSentinel(): bool {
  if (probeCount === 0) return false;
  const start = at;
  readProbe();
  if (tag & IS_SENTINEL) return true;
  at = start;
  return false;
}

export function guidAt(position: usize): u64 {
  return isBigEndian ? bswap<u64>(load<u64>(position)) : load<u64>(position);
}

// A short probe has a one-byte index, no attributes, and a delta of one or two bytes. These functions take the four
// bytes at its start, and avoid branches because a delta's length is unpredictable.

export function isShortProbe(word: u32): bool {
  return (u32((word & 0xff80) - 0x8000 <= 0x200) & u32(((word & (word << 8)) >> 31) + (word & 0x80) === 0)) !== 0;
}

export function shortProbeLength(word: u32): usize {
  return 3 + ((word >> 23) & 1);
}

export function shortProbeDelta(word: u32): i32 {
  const unusedBits = i32(25 - 7 * ((word >> 23) & 1));
  return (i32(((word >> 16) & 0x7f) | ((word >> 17) & 0x3f80)) << unusedBits) >> unusedBits;
}

export function isShortInlinee(position: usize, limit: usize): bool {
  if (position + SHORT_INLINEE_BYTES > limit) return false;
  return ((u32(load<u8>(position)) | u32(load<u16>(position, 9))) & 0x8080) === 0;
}

export function readLength(): u64 {
  return inline.always(readLeb(false));
}

export function skip(byteLength: u64, field: u32): void {
  if (u64(end - at) < byteLength) fail(TRUNCATED, at, field, byteLength);
  at += usize(byteLength);
}

function readCounts(): void {
  probeCount = readU32(PROBE_COUNT);
  inlineeCount = readU32(INLINEE_COUNT);
}

function readByte(): u32 {
  if (at >= end) fail(TRUNCATED, at, ANY_FIELD, 1);
  return load<u8>(at++);
}

function readWord(byteLength: usize, field: u32): u64 {
  skip(byteLength, field);
  if (byteLength === GUID_BYTES) return guidAt(at - GUID_BYTES);
  return isBigEndian ? bswap<u32>(load<u32>(at - 4)) : load<u32>(at - 4);
}

/** An index, count or discriminator. LLVM keeps each in 32 bits. */
function readU32(field: u32): u32 {
  const start = at;
  const value = inline.always(readLeb(false));
  if (value >> 32 !== 0) fail(NOT_32_BITS, start, field, value);
  return u32(value);
}

/** Nearly all numbers take one or two bytes. */
function readLeb(isSigned: bool): i64 {
  const pair = u32(load<u16>(at));
  if (at + 2 > end || (pair & 0x8080) === 0x8080) return readLongLeb(isSigned);
  const more = (pair >> 7) & 1;
  const unusedBits = 25 - 7 * more;
  const bits = ((pair & 0x7f) | ((pair >> 1) & 0x3f80)) << unusedBits;
  at += 1 + more;
  return isSigned ? i64(i32(bits) >> i32(unusedBits)) : i64(bits >> unusedBits);
}

/** A LEB128 that a double holds exactly. Its first 56 bits are kept, and any later ones must repeat the sign. */
function readLongLeb(isSigned: bool): i64 {
  const start = at;
  let value: i64 = 0;
  let bits: i64 = 0;
  let fits = true;
  let byte: u32 = 0x80;
  while (byte >= 0x80) {
    if (at - start >= MAX_LEB_BYTES) fail(LEB_TOO_LARGE, start, 0, 0);
    byte = readByte();
    if (bits < 56) {
      value |= i64(byte & 0x7f) << bits;
      bits += 7;
    } else if ((byte & 0x7f) !== (isSigned && value >> 55 ? 0x7f : 0)) fits = false;
  }
  if (isSigned) value = (value << (64 - bits)) >> (64 - bits);
  if (!fits || abs(value) > MAX_EXACT) fail(LEB_TOO_LARGE, start, 0, 0);
  return value;
}
