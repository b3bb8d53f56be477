import { type Cursor, compareU64, halvesOf, partitionPoint, U64Index } from "@profkit/primitives";
import { CALL_TARGET, siteCountAt, VALUE_KINDS, type ValueTable, VTABLE } from "../function-table.js";
import { ValueTableBuilder } from "../table-builder.js";
import { readValueBlock } from "../value-block.js";
import type { RawModule } from "./header.js";
import type { RawLayout } from "./layout.js";
import { recordFormat, vtableRecordSize } from "./record-format.js";

interface Vtable {
  readonly nameHash: bigint;
  readonly start: bigint;
  readonly end: bigint;
}

const SIEVE_SIZE = 2 ** 13;

/** Reads a module's value blocks, and turns run-time addresses into name hashes. An unknown address becomes 0. */
export function readValues(cursor: Cursor, module: RawModule, layout: RawLayout): ValueTable {
  const { siteStarts, length } = layout.functions;
  const builder = new ValueTableBuilder(siteStarts[VALUE_KINDS * length]);
  const rowsWithValues = readBlocks(cursor, layout, builder);
  const values = builder.finish();
  nameCallTargets(values, entriesOfKind(values, siteStarts, rowsWithValues, CALL_TARGET), module, layout);
  nameVtables(values, entriesOfKind(values, siteStarts, rowsWithValues, VTABLE), module);
  return values;
}

/** Returns the rows that saw any value, which in one run are few. */
function readBlocks(cursor: Cursor, layout: RawLayout, into: ValueTableBuilder): number[] {
  const { functions, rowsWithSites, emptyBlockSizes } = layout;
  const siteCounts = new Uint32Array(VALUE_KINDS);
  const rowsWithValues: number[] = [];
  let block = skipEmptyBlocks(cursor, emptyBlockSizes, 0);
  for (; block < rowsWithSites.length; block = skipEmptyBlocks(cursor, emptyBlockSizes, block + 1)) {
    const row = rowsWithSites[block];
    rowsWithValues.push(row);
    into.endSitesUpTo(functions.siteStarts[VALUE_KINDS * row]);
    readValueBlock(cursor, into, siteCounts);
    for (let kind = 0; kind < VALUE_KINDS; kind++) {
      if (siteCounts[kind] !== siteCountAt(functions, row, kind)) {
        throw cursor.error("malformed", `the value block of record ${row} has other sites than the record declares`);
      }
      siteCounts[kind] = 0;
    }
  }
  into.endSitesUpTo(functions.siteStarts[VALUE_KINDS * functions.length]);
  return rowsWithValues;
}

/** Skips the blocks whose size leaves no room for an entry, and returns the index of the next. */
function skipEmptyBlocks(cursor: Cursor, sizes: readonly number[], first: number): number {
  const { view, data, littleEndian } = cursor;
  let at = cursor.position;
  let block = first;
  while (
    block < sizes.length &&
    at + sizes[block] <= data.length &&
    view.getUint32(at, littleEndian) === sizes[block]
  ) {
    at += sizes[block++];
  }
  cursor.position = at;
  return block;
}

/** The declared sites, with nothing seen at any. */
export function noValues({ functions }: RawLayout): ValueTable {
  const siteCount = functions.siteStarts[VALUE_KINDS * functions.length];
  return { entryStarts: new Uint32Array(siteCount + 1), entries: new BigUint64Array(0) };
}

function entriesOfKind({ entryStarts }: ValueTable, siteStarts: Uint32Array, rows: number[], kind: number): number[] {
  const found: number[] = [];
  for (const row of rows) {
    const cell = VALUE_KINDS * row + kind;
    const end = entryStarts[siteStarts[cell + 1]];
    for (let entry = entryStarts[siteStarts[cell]]; entry < end; entry++) found.push(entry);
  }
  return found;
}

// A run calls few functions indirectly, so the called addresses are indexed and the many records are scanned.
function nameCallTargets(values: ValueTable, entries: number[], module: RawModule, layout: RawLayout): void {
  if (entries.length === 0) return;
  const halves = halvesOf(values.entries);
  const addresses = new U64Index(entries.length);
  const sieve = new Uint8Array(SIEVE_SIZE);
  const addressOfEntry = entries.map((entry) => {
    sieve[sieveCell(halves[4 * entry])] = 1;
    return addresses.add(halves[4 * entry], halves[4 * entry + 1], addresses.size);
  });
  const rows = findFunctions(addresses, sieve, module);
  const nameHalves = halvesOf(layout.functions.nameHashes);
  entries.forEach((entry, index) => {
    const row = rows[addressOfEntry[index]];
    halves[4 * entry] = row < 0 ? 0 : nameHalves[2 * row];
    halves[4 * entry + 1] = row < 0 ? 0 : nameHalves[2 * row + 1];
  });
}

/** For each address, the first record whose function is there, or -1. `sieve` rules most records out cheaply. */
function findFunctions(addresses: U64Index, sieve: Uint8Array, { header, records: { view } }: RawModule): Int32Array {
  const { littleEndian, pointerSize } = header;
  const { size, functionPointer } = recordFormat(header.version, pointerSize);
  const [lowAt, highAt] = littleEndian ? [0, 4] : [pointerSize - 4, 0];
  const rows = new Int32Array(addresses.size).fill(-1);
  for (let at = view.byteLength - size + functionPointer; at >= 0; at -= size) {
    const low = view.getInt32(at + lowAt, littleEndian);
    if (sieve[sieveCell(low)] === 0) continue;
    const high = pointerSize === 8 ? view.getInt32(at + highAt, littleEndian) : 0;
    const address = (low | high) === 0 ? -1 : addresses.get(low, high);
    if (address >= 0) rows[address] = (at - functionPointer) / size;
  }
  return rows;
}

function sieveCell(addressLow: number): number {
  return (addressLow >>> 4) & (SIEVE_SIZE - 1);
}

function nameVtables(values: ValueTable, entries: number[], module: RawModule): void {
  if (entries.length === 0) return;
  const vtables = readVtables(module);
  for (const entry of entries) values.entries[2 * entry] = vtableAt(vtables, values.entries[2 * entry])?.nameHash ?? 0n;
}

function readVtables({ header, vtables: cursor }: RawModule): Vtable[] {
  const vtables: Vtable[] = [];
  for (let at = 0; at < cursor.data.length; at += vtableRecordSize(header.pointerSize)) {
    const nameHash = cursor.seek(at).u64();
    const start = cursor.word(header.pointerSize);
    vtables.push({ nameHash, start, end: start + BigInt(cursor.u32()) });
  }
  return vtables.sort((a, b) => compareU64(a.start, b.start));
}

function vtableAt(sorted: readonly Vtable[], address: bigint): Vtable | undefined {
  const before = partitionPoint(sorted.length, (index) => sorted[index].start <= address);
  return before > 0 && address < sorted[before - 1].end ? sorted[before - 1] : undefined;
}
