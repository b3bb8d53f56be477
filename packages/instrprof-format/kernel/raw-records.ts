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
  reserveRows(table, count);
  for (let row: usize = 0; row < count; row++) {
    const own = relative ? row * format.size : 0;
    claimed += decodeRecord(table, format, records + row * format.size, counterBase - own, bitmapBase - own);
  }
  return f64(claimed);
}

function reserveRows(table: Table, count: u64): void {
  table.nameHashes.reserve(8 * count);
  table.hashes.reserve(8 * count);
  table.counterStarts.reserve(4 * count);
  table.counterCounts.reserve(4 * count);
  table.bitmapStarts.reserve(4 * count);
  table.bitmapLengths.reserve(4 * count);
  table.siteStarts.reserve(4 * count * VALUE_KINDS);
}

function decodeRecord(table: Table, format: RecordFormat, at: usize, counterBase: usize, bitmapBase: usize): usize {
  const counterCount = input.read32(at + format.counterCount);
  const bitmapLength: usize = format.bitmapLength === 0 ? 0 : input.read32(at + format.bitmapLength);
  table.nameHashes.push64(input.read64(at));
  table.hashes.push64(input.read64(at + 8));
  table.counterStarts.push32(usize(input.readPointer(at + format.counterPointer, format.pointerSize)) - counterBase);
  table.counterCounts.push32(counterCount);
  table.bitmapLengths.push32(bitmapLength);
  table.bitmapStarts.push32(
    bitmapLength === 0 ? 0 : usize(input.readPointer(at + format.bitmapPointer, format.pointerSize)) - bitmapBase,
  );
  let sites = table.siteStarts.get32(table.siteStarts.length32 - 1);
  for (let kind: usize = 0; kind < usize(VALUE_KINDS); kind++) {
    if (kind < format.valueKinds) sites += input.read16(at + format.siteCounts + 2 * kind);
    table.siteStarts.push32(sites);
  }
  return counterCount;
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
