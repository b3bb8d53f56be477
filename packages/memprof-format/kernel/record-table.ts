// The on-disk hash table of the functions' records.
import { bucketCountFor, chainItems, headsByteLength } from "@profkit/llvm-support/kernel/hash-table";
import { allocate } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { Vector } from "@profkit/primitives/kernel/vector";
import { BY_RADIX_INDEX, BY_ROW, CROWDED_BUCKET } from "../src/protocol";
import { get, getWide, give, giveVector, newColumn, newVector, newWideColumn, set, setWide } from "./columns";

/** The columns to write from, in the order that the host lists them. */
@unmanaged
class Tables {
  guid: usize;
  allocSiteStart: usize;
  allocSiteContext: usize;
  callSiteStart: usize;
  callSiteStack: usize;
  contextStack: usize;
  /** By call site, where its callees start. */
  calleeStart: usize;
  callees: usize;
  /** By stack, its index in the radix array. Where stacks are listed in place: by frame, its id. */
  references: usize;
  // The stack table, where stacks are listed in place.
  frame: usize;
  caller: usize;
  depth: usize;
}

const PIECE_BYTES: usize = 1 << 17;

let tables = changetype<Tables>(0);
let out = changetype<Vector>(0);
let stackForm: u32 = 0;
/** The packed block of each context. In the radix form, it opens with the index of its stack. */
let blocks: usize = 0;
let blockBytes: u32 = 0;
let withCallees = false;
let heads: usize = 0;
let next: usize = 0;
let offsets: usize = 0;
let bucketCount: u32 = 0;
let bucket: u32 = 0;

/** Writes one field of each block, whose first is at `target`. Returns false if a value passes the field's 32 bits. */
export function packField(column: usize, count: u32, target: usize, blockByteLength: u32, isWide: bool): bool {
  let bits: u64 = 0;
  for (let row: u32 = 0, at = target; row < count; row++, at += blockByteLength) {
    const value = getWide(column, row);
    bits |= value;
    if (isWide) store<u64>(at, value);
    else store<u32>(at, u32(value));
  }
  return isWide || bits >> 32 === 0;
}

/** It fails where the table cannot be written, and so before a stream has passed on any of the file. */
export function countFilledBuckets(guids: usize, count: u32): u32 {
  const mask = u64(bucketCountFor(count) - 1);
  const lengths = newColumn(u32(mask) + 1);
  let filled: u32 = 0;
  let longest: u32 = 0;
  for (let row: u32 = 0; row < count; row++) {
    const length = get(lengths, u32(getWide(guids, row) & mask)) + 1;
    set(lengths, u32(getWide(guids, row) & mask), length);
    filled += u32(length === 1);
    longest = max(longest, length);
  }
  if (longest > u32(u16.MAX_VALUE)) fail(CROWDED_BUCKET, 0, longest, 0);
  return filled;
}

export function beginRecordTable(
  address: usize,
  count: u32,
  packedBlocks: usize,
  blockByteLength: u32,
  form: u32,
  hasCallees: bool,
): void {
  tables = changetype<Tables>(address);
  blocks = packedBlocks;
  stackForm = form;
  blockBytes = blockByteLength;
  withCallees = hasCallees;
  heads = allocate(headsByteLength(count));
  next = newColumn(count);
  chainItems(tables.guid, count, heads, next);
  bucketCount = u32(bucketCountFor(count));
  bucket = 0;
  offsets = newWideColumn(bucketCount);
  out = newVector();
}

/** Opens each block with the radix index of its context's stack. */
export function packStackIndexes(contextCount: u32): void {
  for (let row: u32 = 0; row < contextCount; row++) {
    store<u32>(blocks + row * blockBytes, get(tables.references, get(tables.contextStack, row)));
  }
}

/** Gives the next items, which are to lie at `fileOffset`. After the last it gives each bucket's offset, and is false. */
export function writeRecords(fileOffset: u32): bool {
  out.byteLength = 0;
  for (; bucket < bucketCount && out.byteLength < PIECE_BYTES; bucket++) {
    if (get(heads, bucket) === 0) continue;
    setWide(offsets, bucket, u64(fileOffset) + u64(out.byteLength));
    writeBucket(get(heads, bucket));
  }
  if (out.byteLength > 0) giveVector(out);
  else give(offsets, 8 * bucketCount);
  return out.byteLength > 0;
}

function writeBucket(head: u32): void {
  let length: u32 = 0;
  for (let link = head; link !== 0; link = get(next, link - 1)) length++;
  store<u16>(out.extend(2), u16(length));
  for (let link = head; link !== 0; link = get(next, link - 1)) writeRecord(link - 1);
}

// An item is its hash, the sizes of its key and its data, and those two. The GUID is both the hash and the key.
function writeRecord(record: u32): void {
  writeWord(getWide(tables.guid, record));
  writeWord(8);
  writeWord(0);
  writeWord(getWide(tables.guid, record));
  const start = out.byteLength;
  writeAllocSites(get(tables.allocSiteStart, record), get(tables.allocSiteStart, record + 1));
  writeCallSites(get(tables.callSiteStart, record), get(tables.callSiteStart, record + 1));
  store<u64>(out.start + start - 16, out.byteLength - start);
}

function writeWord(word: u64): void {
  store<u64>(out.extend(8), word);
}

function writeAllocSites(start: u32, end: u32): void {
  writeWord(end - start);
  if (stackForm === BY_RADIX_INDEX) {
    out.reserve(u64(out.byteLength) + u64(end - start) * blockBytes + 16);
    const first = out.extend((end - start) * blockBytes);
    for (let site = start; site < end; site++) copyBlock(site, first + (site - start) * blockBytes);
    return;
  }
  for (let site = start; site < end; site++) {
    writeStack(get(tables.contextStack, get(tables.allocSiteContext, site)));
    copyBlock(site, out.extend(blockBytes + 16));
    out.byteLength -= 16;
  }
}

/** It may write 15 bytes more. */
function copyBlock(site: u32, target: usize): void {
  const block = blocks + get(tables.allocSiteContext, site) * blockBytes;
  for (let at: u32 = 0; at < blockBytes; at += 16) v128.store(target + at, v128.load(block + at));
}

function writeCallSites(start: u32, end: u32): void {
  writeWord(end - start);
  for (let site = start; site < end; site++) {
    writeStack(get(tables.callSiteStack, site));
    if (!withCallees) continue;
    const first = get(tables.calleeStart, site);
    writeWord(get(tables.calleeStart, site + 1) - first);
    for (let callee = first; callee < get(tables.calleeStart, site + 1); callee++)
      writeWord(getWide(tables.callees, callee));
  }
}

function writeStack(stack: u32): void {
  if (stackForm === BY_RADIX_INDEX) {
    out.push(get(tables.references, stack));
  } else if (stackForm === BY_ROW) {
    writeWord(stack);
  } else {
    writeWord(get(tables.depth, stack));
    for (let row = stack; row !== 0; row = get(tables.caller, row))
      writeWord(getWide(tables.references, get(tables.frame, row)));
  }
}
