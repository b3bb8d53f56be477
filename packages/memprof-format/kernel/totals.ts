// The running sum of heap profiles. An instance holds one, and does nothing else.
import { allocateFilled } from "@profkit/primitives/kernel/heap";
import { U64Index } from "@profkit/primitives/kernel/u64-index";
import { Vector } from "@profkit/primitives/kernel/vector";
import { checkBlock, joinBlock } from "./block-sums";
import {
  get,
  getWide,
  give,
  giveVector,
  lengthOf,
  newColumn,
  newIndex,
  newVector,
  newWideColumn,
  set,
  setWide,
} from "./columns";
import { NONE, newOccurrences, Occurrences } from "./occurrences";
import { giveByRecord } from "./sites";
import { newStackTree, StackTree } from "./stacks";

/** The profile that is being added, in the order that src/totals.ts lists it. */
@unmanaged
class Input {
  frameCount: u32;
  stackCount: u32;
  contextCount: u32;
  recordCount: u32;
  guid: usize;
  lineOffset: usize;
  column: usize;
  isInline: usize;
  /** The frames and stacks that the next columns name are replaced by those of the sum. */
  stackFrame: usize;
  stackCaller: usize;
  contextStack: usize;
  recordGuid: usize;
  allocSiteStart: usize;
  allocSiteContext: usize;
  callSiteStart: usize;
  callSiteStack: usize;
  /** Room for each context's row in the sum. */
  contextRows: usize;
}

const SUMS_A_PAGE: u32 = 256;

let input = changetype<Input>(0);
let room = changetype<Vector>(0);
let functionRows = changetype<U64Index>(0);
let positionRows = changetype<U64Index>(0);
let frameRows = changetype<U64Index>(0);
let recordRows = changetype<U64Index>(0);
// By frame.
let guids = changetype<Vector>(0);
let lineOffsets = changetype<Vector>(0);
let columns = changetype<Vector>(0);
let inlineFlags = changetype<Vector>(0);
let tree = changetype<StackTree>(0);
let contexts = changetype<Occurrences>(0);
let contextStacks = changetype<Vector>(0);
/** The address of each page of sums. They are most of the memory, and so never move. */
let sumPages = changetype<Vector>(0);
let sumBytes: u32 = 0;
let recordGuids = changetype<Vector>(0);
let allocSiteRows = changetype<Occurrences>(0);
let callSiteRows = changetype<Occurrences>(0);
// Pairs of a record and a context or stack.
let allocSites = changetype<Vector>(0);
let callSites = changetype<Vector>(0);

export function beginTotals(): void {
  functionRows = newIndex();
  positionRows = newIndex();
  frameRows = newIndex();
  recordRows = newIndex();
  contexts = newOccurrences();
  allocSiteRows = newOccurrences();
  callSiteRows = newOccurrences();
  tree = newStackTree();
  room = newVector();
  guids = newVector();
  lineOffsets = newVector();
  columns = newVector();
  inlineFlags = newVector();
  contextStacks = newVector();
  sumPages = newVector();
  recordGuids = newVector();
  allocSites = newVector();
  callSites = newVector();
}

/** Call this only while the sum has no context. */
export function setFieldCount(count: u32): void {
  sumBytes = 8 * count;
}

/** Room for an input, in place of the last one's. */
export function roomForInput(byteLength: usize): usize {
  room.byteLength = 0;
  if (byteLength > room.capacity) room.reserve(u64(byteLength) + byteLength / 8);
  return room.extend(byteLength);
}

/** Adds an input's frames and stacks, and gives the row of each of its frames. */
export function addStacks(address: usize): void {
  input = changetype<Input>(address);
  if (contexts.length === 0) reserveForFirst();
  const frames = input.lineOffset;
  for (let row: u32 = 0; row < input.frameCount; row++) set(frames, row, addFrame(row));
  const stacks = input.stackCaller;
  set(stacks, 0, 0);
  for (let row: u32 = 1; row < input.stackCount; row++) {
    set(stacks, row, tree.extend(get(stacks, get(stacks, row)), get(frames, get(input.stackFrame, row))));
  }
  give(frames, 4 * input.frameCount);
}

// What a table leaves behind as it grows is never freed, and later inputs mostly add little.
function reserveForFirst(): void {
  const siteCount = input.recordCount === 0 ? 0 : withSlack(get(input.allocSiteStart, input.recordCount));
  tree.reserve(withSlack(input.stackCount), input.contextCount);
  contexts.reserve(withSlack(input.contextCount));
  allocSiteRows.reserve(siteCount);
  allocSites.reserve(8 * u64(siteCount));
}

function withSlack(count: u32): u32 {
  return count + count / 8;
}

function addFrame(row: u32): u32 {
  const guid = getWide(input.guid, row);
  const lineOffset = get(input.lineOffset, row);
  const column = get(input.column, row);
  const isInline = u32(load<u8>(input.isInline + row) === 1);
  const owner = functionRows.add(guid, functionRows.count);
  const position = positionRows.add(keyOf(lineOffset, column), positionRows.count);
  const count = frameRows.count;
  const frame = frameRows.add(keyOf(2 * owner + isInline, position), count);
  if (frame < count) return frame;
  store<u64>(guids.extend(8), guid);
  lineOffsets.push(lineOffset);
  columns.push(column);
  store<u8>(inlineFlags.extend(1), u8(isInline));
  return frame;
}

function keyOf(low: u32, high: u32): u64 {
  return u64(low) | (u64(high) << 32);
}

function sumAt(row: u32): usize {
  return get(sumPages.start, row / SUMS_A_PAGE) + sumBytes * (row % SUMS_A_PAGE);
}

function stackInSum(stack: u32): u32 {
  return get(input.stackCaller, stack);
}

/** Finds the input's contexts among those of the sum, and fails if one would grow too large. */
export function pairContexts(sources: usize, sourceCount: u32, weight: u64): void {
  contexts.startRound();
  for (let context: u32 = 0; context < input.contextCount; context++) {
    const row = contexts.pair(stackInSum(get(input.contextStack, context)));
    set(input.contextRows, context, row);
    checkBlock(row === NONE ? 0 : sumAt(row), sources, sourceCount, context, weight);
  }
}

/** Adds the contexts and the records. Gives the row of each context, and that of each call site. */
export function addContexts(sources: usize, sourceCount: u32, weight: u64): void {
  for (let context: u32 = 0; context < input.contextCount; context++) {
    const isNew = get(input.contextRows, context) === NONE;
    if (isNew) set(input.contextRows, context, addContext(stackInSum(get(input.contextStack, context))));
    joinBlock(sumAt(get(input.contextRows, context)), isNew, sources, sourceCount, context, weight);
  }
  allocSiteRows.startRound();
  callSiteRows.startRound();
  for (let record: u32 = 0; record < input.recordCount; record++) addRecord(record);
  give(input.contextRows, 4 * input.contextCount);
  give(input.callSiteStack, input.recordCount === 0 ? 0 : 4 * get(input.callSiteStart, input.recordCount));
}

function addContext(stack: u32): u32 {
  contextStacks.push(stack);
  if (contexts.length % SUMS_A_PAGE === 0) sumPages.push(u32(allocateFilled(SUMS_A_PAGE * sumBytes)));
  return contexts.add(stack);
}

function addRecord(given: u32): void {
  const count = recordRows.count;
  const record = recordRows.add(getWide(input.recordGuid, given), count);
  if (record === count) store<u64>(recordGuids.extend(8), getWide(input.recordGuid, given));
  for (let site = get(input.allocSiteStart, given); site < get(input.allocSiteStart, given + 1); site++) {
    addSite(allocSiteRows, allocSites, record, get(input.contextRows, get(input.allocSiteContext, site)));
  }
  for (let site = get(input.callSiteStart, given); site < get(input.callSiteStart, given + 1); site++) {
    set(
      input.callSiteStack,
      site,
      addSite(callSiteRows, callSites, record, stackInSum(get(input.callSiteStack, site))),
    );
  }
}

function addSite(rows: Occurrences, sites: Vector, record: u32, value: u32): u32 {
  const known = rows.pair(keyOf(record, value));
  if (known !== NONE) return known;
  sites.push(record);
  sites.push(value);
  return rows.add(keyOf(record, value));
}

/** Gives the columns of the frames, the stacks and the records, the contexts' stacks, and where each call site went. */
export function giveTotals(): void {
  const recordCount = lengthOf(recordGuids) / 2;
  const places = newColumn(callSiteRows.length);
  giveVector(guids);
  giveVector(recordGuids);
  giveVector(inlineFlags);
  giveVector(lineOffsets);
  giveVector(columns);
  tree.giveColumns();
  giveByRecord(allocSites, recordCount, 0);
  giveByRecord(callSites, recordCount, places);
  giveVector(contextStacks);
  give(places, 4 * callSiteRows.length);
}

/** Gives one field of every context. */
export function giveField(field: u32): void {
  const column = newWideColumn(contexts.length);
  for (let row: u32 = 0; row < contexts.length; row++) setWide(column, row, getWide(sumAt(row), field));
  give(column, 8 * contexts.length);
}
