// The value blocks of a raw file, with run-time addresses turned into name hashes. An unknown address becomes 0.
import { CALL_TARGET, OTHER_SITES, VALUE_KINDS, VTABLE } from "../src/kernel-constants";
import { input } from "./input";
import { ABSENT, newKeyIndex } from "./key-index";
import { RawLayout } from "./raw-layout";
import { RecordFormat } from "./raw-records";
import { sortedNumbers, Table } from "./table";
import { readValueBlock, sitesRead } from "./value-block";
import { Arena, Vector } from "./vector";

/** The declared sites, with nothing seen at any. */
export function noValues(run: Table): void {
  run.entryStarts.zeros(4 * (u64(run.firstSite(run.length, 0)) + 1));
}

/** Reads the blocks from `at` on, and returns their end. */
export function readValues(run: Table, layout: RawLayout, at: usize, limit: usize): usize {
  run.entryStarts.reserve(4 * (u64(run.firstSite(run.length, 0)) + 1));
  run.entryStarts.push32(0);
  for (let block: usize = 0; block < layout.rowsWithSites.length32; block++) {
    const row = layout.rowsWithSites.get32(block);
    at = readValueBlock(run, at, limit);
    for (let kind: usize = 0; kind < usize(VALUE_KINDS); kind++) {
      if (sitesRead(kind) !== run.siteCount(row, kind)) input.fail(OTHER_SITES, at, row);
    }
  }
  return at;
}

/** Where the values of one kind lie. */
function valuesOfKind(arena: Arena, run: Table, layout: RawLayout, kind: usize): Vector {
  const values = arena.vector();
  for (let block: usize = 0; block < layout.rowsWithSites.length32; block++) {
    const row = layout.rowsWithSites.get32(block);
    const end = run.entryStarts.get32(run.firstSite(row, kind + 1));
    for (let entry = run.entryStarts.get32(run.firstSite(row, kind)); entry < end; entry++) {
      values.push32(run.entries.data + 16 * entry);
    }
  }
  return values;
}

// A run calls few functions indirectly, so the called addresses are indexed and the many records are scanned.
export function nameCallTargets(
  arena: Arena,
  run: Table,
  layout: RawLayout,
  format: RecordFormat,
  records: usize,
  recordCount: usize,
): void {
  const values = valuesOfKind(arena, run, layout, CALL_TARGET);
  if (values.length32 === 0) return;
  const addresses = newKeyIndex(arena);
  // Most searches fail, and do so sooner in a table that is nearly empty.
  addresses.reserve(min(values.length32 * 8, recordCount * 2));
  for (let i: usize = 0; i < values.length32; i++) {
    store<u64>(values.get32(i), addresses.add(load<u64>(values.get32(i)), 0));
  }
  const nameHashes = arena.zeros(8 * u64(addresses.length));
  // Backwards, so that the first of the functions at one address names it.
  for (let at = records + recordCount * format.size; at > records; ) {
    at -= format.size;
    const address = input.readPointer(at + format.functionPointer, format.pointerSize);
    const called = address === 0 ? ABSENT : addresses.find(address, 0);
    if (called !== ABSENT) store<u64>(nameHashes + 8 * called, input.read64(at));
  }
  for (let i: usize = 0; i < values.length32; i++) {
    store<u64>(values.get32(i), load<u64>(nameHashes + 8 * load<usize>(values.get32(i))));
  }
}

let vtableStarts = changetype<Vector>(0);

/** A vtable record is a name's hash, an address and a u32 size. */
export function nameVtables(
  arena: Arena,
  run: Table,
  layout: RawLayout,
  pointerSize: usize,
  records: usize,
  recordCount: usize,
  recordSize: usize,
): void {
  const values = valuesOfKind(arena, run, layout, VTABLE);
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
