// The stack table and the block table of a raw dump.
import { allocateDirty } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { U64Index } from "@profkit/primitives/kernel/u64-index";
import {
  ADDRESSES,
  BLOCKS,
  HISTOGRAM_CELLS,
  MAX_ADDRESSES,
  STACKS,
  TOO_MANY_ADDRESSES,
  TRUNCATED,
  UNKNOWN_STACK,
} from "../src/protocol";
import { get, getWide, give, giveVector, newColumn, newIndex, newVector, newWideColumn, set, setWide } from "./columns";

// Positions count from the dump's start. Only the table at hand is in memory.
let dump: usize = 0;
let tableEnd: u32 = 0;
let position: u32 = 0;
let blocks: usize = 0;
let blockPositions: usize = 0;
let blockCount: u32 = 0;

/** Gives each stack's id, where its addresses start, and all addresses, which move down over the table. */
export function readStackTable(table: usize, start: u32, end: u32): void {
  openTable(table, start, end);
  const count = readCount(STACKS, 16);
  const ids = newWideColumn(count);
  const starts = newColumn(count + 1);
  for (let row: u32 = 0; row < count; row++) set(starts, row + 1, readStack(table, ids + 8 * row, get(starts, row)));
  give(ids, 8 * count);
  give(starts, 4 * (count + 1));
  give(table, 8 * get(starts, count));
}

function openTable(table: usize, start: u32, end: u32): void {
  dump = table - start;
  position = start;
  tableEnd = end;
}

/** Returns how many addresses there are with this stack's. */
function readStack(addresses: usize, id: usize, addressCount: u32): u32 {
  store<u64>(id, readWord(STACKS));
  const depth = readCount(ADDRESSES, 8);
  if (depth > u32(MAX_ADDRESSES)) fail(TOO_MANY_ADDRESSES, position, depth, 0);
  const source = dump + position;
  const target = addresses + 8 * addressCount;
  // The distance is more than a vector, so the last one's excess falls on what has been read.
  for (let at: usize = 0; at < 8 * depth; at += 16) v128.store(target + at, v128.load(source + at));
  position += 8 * depth;
  return addressCount + depth;
}

/** Gives some fields of the blocks that were just read. `fields` has the offset and the size of each. */
export function giveBlockFields(fields: usize, fieldCount: u32): void {
  const columns = allocateDirty(8 * u64(blockCount) * fieldCount);
  for (let row: u32 = 0; row < blockCount; row++) {
    const block = blocks + get(blockPositions, row);
    for (let field: u32 = 0; field < fieldCount; field++) {
      const at = block + get(fields, 2 * field);
      setWide(columns, field * blockCount + row, get(fields, 2 * field + 1) === 8 ? load<u64>(at) : u64(load<u32>(at)));
    }
  }
  for (let field: u32 = 0; field < fieldCount; field++) give(columns + 8 * field * blockCount, 8 * blockCount);
}

/** Gives the blocks' stacks, their positions in the table, and those of them with a histogram. */
export function readBlockTable(
  table: usize,
  tableStart: u32,
  end: u32,
  ids: usize,
  stackCount: u32,
  blockBytes: u32,
  cellCountAt: u32,
  cellBytes: u32,
): void {
  openTable(table, tableStart, end);
  const count = readCount(BLOCKS, 8 + blockBytes);
  const stacks = newColumn(count);
  const positions = newColumn(count);
  blocks = table;
  blockPositions = positions;
  blockCount = count;
  const stackRows = newIndex();
  const withHistogram = newVector();
  for (let row: u32 = 0; row < count; row++) {
    need(BLOCKS, 1, 8 + blockBytes);
    const id = readWord(BLOCKS);
    // The runtime writes both tables in one order.
    const stack = row < stackCount && getWide(ids, row) === id ? i32(row) : findStack(stackRows, ids, stackCount, id);
    if (stack < 0) fail(UNKNOWN_STACK, position, 0, 0);
    set(stacks, row, stack);
    set(positions, row, position - tableStart);
    const cellCount: u32 = cellBytes > 0 ? load<u32>(dump + position + cellCountAt) : 0;
    position += blockBytes;
    if (cellCount === 0) continue;
    need(HISTOGRAM_CELLS, cellCount, cellBytes);
    position += cellCount * cellBytes;
    withHistogram.push(row);
  }
  give(stacks, 4 * count);
  give(positions, 4 * count);
  giveVector(withHistogram);
}

function findStack(rows: U64Index, ids: usize, count: u32, id: u64): i32 {
  if (rows.count === 0) {
    rows.reserve(count);
    for (let row: u32 = 0; row < count; row++) rows.add(getWide(ids, row), row);
  }
  return rows.get(id);
}

function need(what: u32, count: u64, itemBytes: u32): void {
  if (count >> 32 !== 0 || count * itemBytes > u64(tableEnd - position)) fail(TRUNCATED, position, what, count);
}

function readWord(what: u32): u64 {
  need(what, 1, 8);
  position += 8;
  return load<u64>(dump + position - 8);
}

function readCount(what: u32, leastItemBytes: u32): u32 {
  const count = readWord(what);
  need(what, count, leastItemBytes);
  return u32(count);
}
