// The value blocks of a raw file, with run-time addresses turned into name hashes. An unknown address becomes 0.
import { CALL_TARGET, OTHER_SITES, VALUE_KINDS, VTABLE } from "../src/kernel-constants";
import { input } from "./input";
import { ABSENT, newKeyIndex } from "./key-index";
import { RawLayout } from "./raw-layout";
import { RecordFormat } from "./raw-records";
import { sortedNumbers, Table } from "./table";
import { readValueBlock, sitesRead } from "./value-block";
import { Arena, Vector } from "./vector";

const SIEVE_BYTES: usize = 1 << 13;

/** The declared sites, with nothing seen at any. */
export function noValues(run: Table): void {
  run.entryStarts.zeros(4 * (u64(run.firstSite(run.length, 0)) + 1));
}

/** The rows that saw any value in the run that was last read. In one run they are few. */
let rowsWithValues = changetype<Vector>(0);

/** Reads the blocks from `at` on, and returns their end. */
export function readValues(arena: Arena, run: Table, layout: RawLayout, at: usize, limit: usize): usize {
  rowsWithValues = arena.vector();
  run.entryStarts.reserve(4 * (u64(run.firstSite(run.length, 0)) + 1) + 16);
  for (let block: usize = 0, empty = layout.emptyBlocks.data; block < layout.rowsWithSites.length32; block++) {
    const emptySize = load<usize>(empty);
    if (emptySize <= limit - at && sameWords(at, empty, emptySize)) at += emptySize;
    else at = readBlockOfRow(run, layout.rowsWithSites.get32(block), at, limit);
    empty += emptySize;
  }
  endSitesUpTo(run, run.firstSite(run.length, 0));
  return at;
}

function sameWords(first: usize, second: usize, byteLength: usize): bool {
  for (let at: usize = 0; at < byteLength; at += 8) {
    if (load<u64>(first + at) !== load<u64>(second + at)) return false;
  }
  return true;
}

function readBlockOfRow(run: Table, row: usize, at: usize, limit: usize): usize {
  endSitesUpTo(run, run.firstSite(row, 0));
  rowsWithValues.push32(row);
  const end = readValueBlock(run, at, limit);
  for (let kind: usize = 0; kind < usize(VALUE_KINDS); kind++) {
    if (sitesRead(kind) !== run.siteCount(row, kind)) input.fail(OTHER_SITES, end, row);
  }
  return end;
}

/** The last vector may pass the end, into the room that was reserved. */
function endSitesUpTo(run: Table, siteCount: usize): void {
  const starts = run.entryStarts;
  const cells = i32x4.splat(i32(run.entries.byteLength >> 4));
  const byteLength = (siteCount + 1) * 4;
  for (let at = starts.byteLength; at < byteLength; at += 16) v128.store(starts.data + at, cells);
  starts.byteLength = byteLength;
}

/** Where the values of one kind lie. */
function valuesOfKind(arena: Arena, run: Table, kind: usize): Vector {
  const values = arena.vector();
  for (let i: usize = 0; i < rowsWithValues.length32; i++) {
    const row = rowsWithValues.get32(i);
    const end = run.entryStarts.get32(run.firstSite(row, kind + 1));
    for (let entry = run.entryStarts.get32(run.firstSite(row, kind)); entry < end; entry++) {
      values.push32(run.entries.data + 16 * entry);
    }
  }
  return values;
}

// A run calls few functions indirectly, so the called addresses are indexed and the many records are scanned.
// A sieve rules most of them out cheaply.
export function nameCallTargets(
  arena: Arena,
  run: Table,
  format: RecordFormat,
  records: usize,
  recordCount: usize,
): void {
  const values = valuesOfKind(arena, run, CALL_TARGET);
  if (values.length32 === 0) return;
  const addresses = newKeyIndex(arena);
  addresses.reserve(values.length32);
  const sieve = arena.zeros(SIEVE_BYTES);
  for (let i: usize = 0; i < values.length32; i++) {
    const address = load<u64>(values.get32(i));
    if (address !== 0) store<u8>(sieve + sieveCell(address), 1);
    store<u64>(values.get32(i), addresses.add(address, 0));
  }
  const nameHashes = arena.zeros(8 * u64(addresses.length));
  // Backwards, so that the first of the functions at one address names it.
  for (let at = records + recordCount * format.size; at > records; ) {
    at -= format.size;
    const address = input.readPointer(at + format.functionPointer, format.pointerSize);
    if (load<u8>(sieve + sieveCell(address)) === 0 || address === 0) continue;
    const called = addresses.find(address, 0);
    if (called !== ABSENT) store<u64>(nameHashes + 8 * called, input.read64(at));
  }
  for (let i: usize = 0; i < values.length32; i++) {
    store<u64>(values.get32(i), load<u64>(nameHashes + 8 * load<usize>(values.get32(i))));
  }
}

function sieveCell(address: u64): usize {
  return usize(address ^ (address >> 4)) & (SIEVE_BYTES - 1);
}

let vtableStarts = changetype<Vector>(0);

/** A vtable record is a name's hash, an address and a u32 size. */
export function nameVtables(
  arena: Arena,
  run: Table,
  pointerSize: usize,
  records: usize,
  recordCount: usize,
  recordSize: usize,
): void {
  const values = valuesOfKind(arena, run, VTABLE);
  if (values.length32 === 0) return;
  vtableStarts = arena.vector();
  for (let i: usize = 0; i < recordCount; i++)
    vtableStarts.push64(input.readPointer(records + i * recordSize + 8, pointerSize));
  const order = sortedNumbers(arena, recordCount, (vtable: usize, depth: usize): u64 => {
    return depth === 0 ? vtableStarts.get64(vtable) : u64(vtable);
  });
  for (let i: usize = 0; i < values.length32; i++) {
    const address = load<u64>(values.get32(i));
    const vtable = lastStartingBy(order, address);
    const record = records + vtable * recordSize;
    const isInside =
      vtable !== ABSENT && address - vtableStarts.get64(vtable) < u64(input.read32(record + 8 + pointerSize));
    store<u64>(values.get32(i), isInside ? input.read64(record) : 0);
  }
}

function lastStartingBy(order: Vector, address: u64): usize {
  let low: usize = 0;
  for (let high = order.length32; low < high; ) {
    const middle = (low + high) >> 1;
    if (vtableStarts.get64(order.get32(middle)) <= address) low = middle + 1;
    else high = middle;
  }
  return low === 0 ? ABSENT : order.get32(low - 1);
}
