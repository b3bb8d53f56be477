// Puts a profile's names and entries in the order of LLVM's files. Its rows are as `loadRows` leaves them.
import { nameWord, sortRows } from "@profkit/llvm-support/kernel/sort";
import { allocateDirty } from "@profkit/primitives/kernel/heap";
import { FUNCTION, ROOT } from "../src/rows/constants";
import { countOfNames, nameAt } from "./names";
import { kindOf, nameOf, rowAt, rowCount } from "./rows";

/** A function, or a function under one chain of callers. */
@unmanaged
export class Entry {
  row: u32;
  frameCount: u32;
  /** The rows of its callers, outermost first, and then its own. */
  frames: usize;
  /** Its place in `byContext`. */
  rank: u32;
  /** Where it has been written. */
  byteOffset: u32;
}

const ENTRY_BYTES: u32 = 20;

export let entryCount: u32 = 0;
export let frameTotal: u64 = 0;
// Lists of names' numbers, and of entries.
export let sortedNames: usize = 0;
export let byContext: usize = 0;
export let hottestFirst: usize = 0;
let ranks: usize = 0;
let words: usize = 0;
let namesAreHashes = false;

/** A name's place in `sortedNames`. */
export function rankOf(name: u32): u32 {
  return load<u32>(ranks + 4 * name);
}

// Hashes go in the order of numbers.
function wordOfName(id: usize, depth: usize): u64 {
  const name = nameAt(u32(id));
  if (depth === 0) return namesAreHashes ? name.byteLength : 0;
  return nameWord(name.start, name.byteLength, depth - 1);
}

// Frame by frame, so that a context comes just before those that it calls.
function wordOfContext(address: usize, depth: usize): u64 {
  const entry = changetype<Entry>(address);
  const index = u32(depth >> 1);
  if (index >= entry.frameCount) return entry.row;
  const frame = rowAt(load<u32>(entry.frames + 4 * index));
  if (depth & 1) return (u64(frame.line) << 32) | frame.discriminator;
  return (u64(rankOf(nameOf(frame))) << 1) | u64(index + 1 < entry.frameCount);
}

function wordOfHeat(address: usize, depth: usize): u64 {
  const entry = changetype<Entry>(address);
  return depth === 0 ? ~rowAt(entry.row).count : entry.rank;
}

function wordOfTarget(row: usize, depth: usize): u64 {
  const target = rowAt(u32(row));
  return depth === 0 ? ~target.count : depth === 1 ? u64(rankOf(nameOf(target))) : u64(row);
}

function newEntry(row: u32): usize {
  let frameCount: u32 = 0;
  for (let frame = row; frame !== ROOT; frame = rowAt(frame).parent) frameCount++;
  const entry = changetype<Entry>(allocateDirty(ENTRY_BYTES + 4 * frameCount));
  entry.row = row;
  entry.frameCount = frameCount;
  entry.frames = changetype<usize>(entry) + ENTRY_BYTES;
  frameTotal += frameCount;
  for (let frame = row; frame !== ROOT; frame = rowAt(frame).parent) store<u32>(entry.frames + 4 * --frameCount, frame);
  return changetype<usize>(entry);
}

export function sortProfile(hashes: bool): void {
  const nameCount = countOfNames();
  namesAreHashes = hashes;
  words = allocateDirty(8 * u64(max(nameCount, rowCount)));
  sortedNames = allocateDirty(4 * u64(nameCount));
  ranks = allocateDirty(4 * u64(nameCount + 1));
  for (let i: u32 = 0; i < nameCount; i++) store<u32>(sortedNames + 4 * i, i + 1);
  sortRows(sortedNames, words, nameCount, wordOfName);
  for (let i: u32 = 0; i < nameCount; i++) store<u32>(ranks + 4 * load<u32>(sortedNames + 4 * i), i);

  entryCount = 0;
  frameTotal = 0;
  byContext = allocateDirty(4 * u64(rowCount));
  for (let row: u32 = 1; row < rowCount; row++) {
    if (kindOf(rowAt(row)) === FUNCTION) store<usize>(byContext + 4 * entryCount++, newEntry(row));
  }
  sortRows(byContext, words, entryCount, wordOfContext);
  for (let i: u32 = 0; i < entryCount; i++) load<Entry>(byContext + 4 * i).rank = i;
  hottestFirst = allocateDirty(4 * u64(entryCount));
  memory.copy(hottestFirst, byContext, 4 * entryCount);
  sortRows(hottestFirst, words, entryCount, wordOfHeat);
}

/** Lists some consecutive rows of call targets, hottest first. */
export function sortTargets(list: usize, first: u32, count: u32): void {
  for (let i: u32 = 0; i < count; i++) store<u32>(list + 4 * i, first + i);
  if (count > 1) sortRows(list, words, count, wordOfTarget);
}
