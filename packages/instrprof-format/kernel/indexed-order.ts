// The order in which an indexed file holds a table's rows. Readers accept any; this one is LLVM's.
import {
  bucketCountFor,
  chainItems,
  generationOf,
  headsByteLength,
  keepsOrder,
} from "@profkit/llvm-support/kernel/hash-table";
import { nameIsBefore, sortRows, sortRowsPartly } from "@profkit/llvm-support/kernel/sort";
import { hashOf } from "./key-index";
import { Table, wordOfRow } from "./table";
import { Arena, newArena, Vector } from "./vector";

/** A link is a row plus 1, or 0 for none. */
@unmanaged
export class IndexedOrder {
  nameCount: usize;
  bucketCount: usize;
  /** By bucket: a link to its first name's first row. */
  heads: usize;
  /** By the first row of a name: a link to that of the bucket's next name. */
  nextNames: usize;
  /** By row: a link to the name's next row. */
  nextRecords: usize;
  /** Whether two rows have one name and one hash. */
  hasRepeats: bool;
}

const MOST_SORTED_BY_INSERTION: usize = 8;

let table = changetype<Table>(0);
let order = changetype<IndexedOrder>(0);
/** The first row of each name. A name's place here is its item in the hash table. */
let names = changetype<Vector>(0);
// Room for the rows of one name or bucket, and for sorting them.
let group = changetype<Vector>(0);
let words = changetype<Vector>(0);

export function orderForIndexed(arena: Arena, source: Table): IndexedOrder {
  const scratch = newArena();
  table = source;
  order = changetype<IndexedOrder>(arena.zeros(offsetof<IndexedOrder>()));
  order.nextRecords = arena.zeros(4 * u64(table.length));
  order.nextNames = arena.zeros(4 * u64(table.length));
  group = scratch.vector();
  words = scratch.vector();
  listNames(scratch);
  order.nameCount = names.length32;
  order.bucketCount = bucketCountFor(order.nameCount);
  order.heads = arena.zeros(headsByteLength(order.nameCount));
  if (order.nameCount < table.length) for (let item: usize = 0; item < order.nameCount; item++) orderRecords(item);
  chainNames(scratch);
  scratch.free();
  return order;
}

function listNames(scratch: Arena): void {
  const slotBits = 64 - clz(2 * u64(table.length) + 1);
  const slots = scratch.zeros(u64(4) << slotBits);
  names = scratch.vector();
  names.reserve(4 * u64(table.length));
  for (let row: usize = 0; row < table.length; row++) listName(row, slots, usize((u64(1) << slotBits) - 1));
}

function listName(row: usize, slots: usize, mask: usize): void {
  const hash = table.nameHashes.get64(row);
  let slot = hashOf(hash, 0) >> clz(mask);
  for (let link = load<usize>(slots + 4 * slot); link !== 0; link = load<usize>(slots + 4 * slot)) {
    if (table.nameHashes.get64(link - 1) === hash) {
      store<usize>(order.nextRecords + 4 * row, load<usize>(order.nextRecords + 4 * (link - 1)));
      store<usize>(order.nextRecords + 4 * (link - 1), row + 1);
      return;
    }
    slot = (slot + 1) & mask;
  }
  store<usize>(slots + 4 * slot, row + 1);
  names.push32(row);
}

// llvm-profdata 19 and later write the records of one name in the order of a small open-addressed table of their hashes.
// Where two collide there, its order follows that of its inputs, and may not be ours.
function orderRecords(item: usize): void {
  if (load<usize>(order.nextRecords + 4 * names.get32(item)) === 0) return;
  group.byteLength = 0;
  for (let link = names.get32(item) + 1; link !== 0; link = load<usize>(order.nextRecords + 4 * (link - 1))) {
    group.push32(link - 1);
  }
  const count = group.length32;
  sortGroup((row: usize, depth: usize): u64 => (depth === 0 ? table.hashes.get64(row) : u64(row)));
  let slotCount: usize = count < 3 ? 4 : 64;
  while (count * 4 >= slotCount * 3) slotCount *= 2;
  words.byteLength = 0;
  words.zeros(4 * u64(slotCount));
  for (let i: usize = 0; i < count; i++) {
    const hash = table.hashes.get64(group.get32(i));
    if (i > 0 && hash === table.hashes.get64(group.get32(i - 1))) {
      order.hasRepeats = true;
      return;
    }
    const mixed = hash * ((u64(0xbf58476d) << 32) | 0x1ce4e5b9);
    let slot = usize(mixed ^ (mixed >> 31)) & (slotCount - 1);
    for (let step: usize = 1; words.get32(slot) !== 0; step++) slot = (slot + step) & (slotCount - 1);
    words.set32(slot, group.get32(i) + 1);
  }
  let following: usize = 0;
  for (let slot = slotCount; slot-- > 0; ) {
    if (words.get32(slot) === 0) continue;
    store<usize>(order.nextRecords + 4 * (words.get32(slot) - 1), following);
    following = words.get32(slot);
  }
  names.set32(item, following - 1);
}

// LLVM inserts the names in sorted order. All that shows of it is each name's generation, and the order of those in one
// bucket, which takes a third of the time to find.
function chainNames(scratch: Arena): void {
  const count = order.nameCount;
  const hashes = scratch.vector().extend(8 * u64(count));
  sortRowsPartly(names.data, hashes, count, wordOfName, (first: usize, length: usize): bool => {
    return generationOf(first) > 0 && generationOf(first) === generationOf(first + length - 1);
  });
  for (let item: usize = 0; item < count; item++)
    store<u64>(hashes + 8 * item, table.nameHashes.get64(names.get32(item)));
  const next = scratch.vector().extend(4 * u64(count));
  chainItems(hashes, count, order.heads, next);
  for (let bucket: usize = 0; bucket < order.bucketCount; bucket++) {
    if (load<usize>(order.heads + 4 * bucket) !== 0) linkRows(order.heads + 4 * bucket, next);
  }
}

function wordOfName(row: usize, depth: usize): u64 {
  return inline.always(wordOfRow(table, row, depth));
}

/** Turns a bucket's chain of items into one of rows. */
function linkRows(head: usize, next: usize): void {
  let tail = head;
  for (let link = load<usize>(head); link !== 0; ) {
    const generation = generationOf(link - 1);
    group.byteLength = 0;
    for (; link !== 0 && generationOf(link - 1) === generation; link = load<usize>(next + 4 * (link - 1))) {
      group.push32(names.get32(link - 1));
    }
    const count = group.length32;
    const isSorted = generation === 0 || count === 1;
    if (!isSorted) sortNames(count);
    const isReversed = !isSorted && !keepsOrder(generation, order.nameCount);
    for (let i: usize = 0; i < count; i++) {
      const row = group.get32(isReversed ? count - 1 - i : i);
      store<usize>(tail, row + 1);
      tail = order.nextNames + 4 * row;
    }
  }
}

function sortNames(count: usize): void {
  if (count > MOST_SORTED_BY_INSERTION) {
    sortGroup(wordOfName);
    return;
  }
  for (let i: usize = 1; i < count; i++) {
    const row = group.get32(i);
    let at = i;
    for (; at > 0 && isBefore(row, group.get32(at - 1)); at--) group.set32(at, group.get32(at - 1));
    group.set32(at, row);
  }
}

function isBefore(row: usize, other: usize): bool {
  return nameIsBefore(table.nameAt(row), table.nameLength(row), table.nameAt(other), table.nameLength(other));
}

function sortGroup(wordOf: (row: usize, depth: usize) => u64): void {
  words.byteLength = 0;
  sortRows(group.data, words.extend(2 * u64(group.byteLength)), group.length32, wordOf);
}
