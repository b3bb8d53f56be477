// The function records of a raw file.
import { VALUE_KINDS } from "../src/kernel-constants";
import { input } from "./input";
import { Table } from "./table";
import { Vector } from "./vector";

/** src/raw/record-format.ts, in its order. An absent field is at 0. */
@unmanaged
export class RecordFormat {
  size: usize;
  pointerSize: usize;
  counterPointer: usize;
  bitmapPointer: usize;
  functionPointer: usize;
  counterCount: usize;
  siteCounts: usize;
  valueKinds: usize;
  bitmapLength: usize;
}

/** The largest record, in whole vectors. */
const MASK_BYTES: usize = 80;
const mask = memory.data(80, 16);

/**
 * Appends records to a table as they are stated: starts are unchecked offsets in bytes, and counters include any
 * timestamp. A pointer counts from its base, modulo 2^32, and if `relative` also from its own record. Returns the
 * number of counters that the records claim.
 */
export function decodeRecords(
  table: Table,
  format: RecordFormat,
  records: usize,
  count: usize,
  counterBase: usize,
  bitmapBase: usize,
  relative: bool,
): f64 {
  let claimed: u64 = 0;
  const nameHashes = table.nameHashes.extend(8 * u64(count));
  const hashes = table.hashes.extend(8 * u64(count));
  const counterStarts = table.counterStarts.extend(4 * u64(count));
  const counterCounts = table.counterCounts.extend(4 * u64(count));
  // Locals, since any store might change a field for all that the compiler knows.
  const size = format.size;
  const countAt = format.counterCount;
  const sitesAt = format.siteCounts;
  const lengthAt = format.bitmapLength;
  const baseStep = relative ? size : 0;
  // The pointer's low half, which comes last in a big-endian file.
  const pointerAt = format.counterPointer + (input.swapped ? format.pointerSize - 4 : 0);
  // Most modules have no sites or no bitmaps, which spares a pass. A field that the version lacks is masked away.
  const thirdKindMask: u32 = format.valueKinds > 2 ? 0xffff : 0;
  const lengthMask: u32 = lengthAt === 0 ? 0 : u32.MAX_VALUE;
  let siteBits: u32 = 0;
  let bitmapBits: u32 = 0;
  for (let row: usize = 0, at = records, base = counterBase; row < count; row++, at += size, base -= baseStep) {
    const counterCount = input.read32(at + countAt);
    store<u64>(nameHashes + 8 * row, input.read64(at));
    store<u64>(hashes + 8 * row, input.read64(at + 8));
    store<usize>(counterStarts + 4 * row, input.read32(at + pointerAt) - base);
    store<usize>(counterCounts + 4 * row, counterCount);
    claimed += counterCount;
    siteBits |= load<u32>(at + sitesAt) | (u32(load<u16>(at + sitesAt, 4)) & thirdKindMask);
    bitmapBits |= load<u32>(at + lengthAt) & lengthMask;
  }
  const starts = table.bitmapStarts.zeros(4 * u64(count));
  const lengths = table.bitmapLengths.zeros(4 * u64(count));
  if (bitmapBits !== 0) decodeBitmaps(starts, lengths, format, records, count, bitmapBase, relative);
  if (siteBits !== 0) decodeSites(table.siteStarts, format, records, count);
  else table.siteStarts.repeat32(table.siteStarts.get32(table.siteStarts.length32 - 1), count * VALUE_KINDS);
  return f64(claimed);
}

function decodeBitmaps(
  starts: usize,
  lengths: usize,
  format: RecordFormat,
  records: usize,
  count: usize,
  bitmapBase: usize,
  relative: bool,
): void {
  for (let row: usize = 0, at = records; row < count; row++, at += format.size) {
    if (load<u32>(at + format.bitmapLength) === 0) continue;
    const base = bitmapBase - (relative ? at - records : 0);
    store<usize>(starts + 4 * row, usize(input.readPointer(at + format.bitmapPointer, format.pointerSize)) - base);
    store<usize>(lengths + 4 * row, input.read32(at + format.bitmapLength));
  }
}

function decodeSites(siteStarts: Vector, format: RecordFormat, records: usize, count: usize): void {
  let sites = siteStarts.get32(siteStarts.length32 - 1);
  let cell = siteStarts.extend(4 * u64(count) * VALUE_KINDS);
  const kinds = format.valueKinds;
  for (let row: usize = 0, at = records + format.siteCounts; row < count; row++, at += format.size) {
    for (let kind: usize = 0; kind < usize(VALUE_KINDS); kind++, cell += 4) {
      if (kind < kinds) sites += input.read16(at + 2 * kind);
      store<usize>(cell, sites);
    }
  }
}

/** Whether records equal the known ones in all but their run-time addresses. */
export function sameRecords(known: Vector, records: usize, format: RecordFormat): bool {
  for (let at: usize = 0; at < MASK_BYTES; at += 4) {
    const isAddress = at >= format.functionPointer && at < format.counterCount;
    store<i32>(mask + at, at < format.size && !isAddress ? -1 : 0);
  }
  const step = format.size * 256;
  for (let at: usize = 0; at < known.byteLength; at += step) {
    if (differ(known.data + at, records + at, min(step, known.byteLength - at), format.size)) return false;
  }
  return true;
}

function differ(first: usize, second: usize, byteLength: usize, size: usize): bool {
  let a = i64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  for (const end = first + byteLength; first < end; first += size, second += size) {
    a = v128.or(a, v128.xor(v128.load(first), v128.load(second)));
    b = v128.or(b, v128.xor(v128.load(first, 16), v128.load(second, 16)));
    c = v128.or(c, v128.xor(v128.load(first, 32), v128.load(second, 32)));
    d = v128.or(d, v128.xor(v128.load(first, 48), v128.load(second, 48)));
    if (size > 64) e = v128.or(e, v128.xor(v128.load(first, 64), v128.load(second, 64)));
  }
  return matters(a, 0) || matters(b, 16) || matters(c, 32) || matters(d, 48) || matters(e, 64);
}

function matters(differences: v128, at: usize): bool {
  return v128.any_true(v128.and(differences, v128.load(mask + at)));
}
