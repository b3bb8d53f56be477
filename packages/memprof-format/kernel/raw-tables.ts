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

// Positions count from the dump's start.
let dump: usize = 0;
let dumpBytes: u32 = 0;
let position: u32 = 0;
let stackTable: usize = 0;
let stackStarts: usize = 0;
let blocks: usize = 0;
let blockPositions: usize = 0;
let blockCount: u32 = 0;

/**
 * Gives the blocks' stacks, their positions from `blocksAt` on and those of them with a histogram; then where each stack
 * starts.
 */
export function readRawTables(
  start: usize,
  byteLength: u32,
  stacksAt: u32,
  blocksAt: u32,
  blockBytes: u32,
  cellCountAt: u32,
  cellBytes: u32,
): void {
  dump = start;
  dumpBytes = byteLength;
  position = stacksAt;
  const stackCount = readCount(STACKS, 16);
  const ids = newWideColumn(stackCount);
  const starts = newColumn(stackCount + 1);
  let total: u32 = 0;
  for (let row: u32 = 0; row < stackCount; row++) {
    setWide(ids, row, readWord(STACKS));
    const depth = readCount(ADDRESSES, 8);
    if (depth > u32(MAX_ADDRESSES)) fail(TOO_MANY_ADDRESSES, position, depth, 0);
    position += 8 * depth;
    total += depth;
    set(starts, row + 1, total);
  }
  position = blocksAt;
  readBlocks(ids, stackCount, blockBytes, cellCountAt, cellBytes);
  stackTable = dump + stacksAt + 8;
  stackStarts = starts;
  give(starts, 4 * (stackCount + 1));
}

/** Gives the addresses of all stacks. They move down over the stack table, so this comes last. */
export function giveAddresses(stackCount: u32): void {
  for (let row: u32 = 0; row < stackCount; row++) moveDown(stackTable, stackStarts + 4 * row, 16 * (row + 1));
  give(stackTable, 8 * get(stackStarts, stackCount));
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

function moveDown(table: usize, bounds: usize, distance: usize): void {
  const end = table + 8 * load<u32>(bounds, 4);
  // The distance is at least a vector, so the last one's excess falls on what has been read.
  for (let at = table + 8 * load<u32>(bounds); at < end; at += 16) v128.store(at, v128.load(at + distance));
}

function readBlocks(ids: usize, stackCount: u32, blockBytes: u32, cellCountAt: u32, cellBytes: u32): void {
  const tableStart = position;
  const count = readCount(BLOCKS, 8 + blockBytes);
  const stacks = newColumn(count);
  const positions = newColumn(count);
  blocks = dump + tableStart;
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
  if (count > u64((dumpBytes - position) / itemBytes)) fail(TRUNCATED, position, what, count);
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
