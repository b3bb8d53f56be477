// Decodes records that the counting pass has measured. The file may have changed since, so its figures are checked.
import { allocateDirty } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import { RECORD_CHANGED } from "../src/kernel-constants";
import { functionOf } from "./functions";
import * as input from "./input";
import * as rows from "./rows";

// The columns of the batch's nodes, in preorder.
let parents: usize = 0;
let callIndexes: usize = 0;
let functions: usize = 0;
let nodeBytes: usize = 0;
// The parent of each inlinee still to come, the next one on top.
let pendingParents: usize = 0;
let nodeCount: u32 = 0;
// What the batch's first node is called in the columns that refer to nodes.
let firstNode: u32 = 0;
// Turns the low half of an absolute address into an offset.
let absoluteToOffset: u32 = 0;

export function setNodeColumns(
  parent: usize,
  callIndex: usize,
  functionColumn: usize,
  byteLength: usize,
  capacity: u32,
  first: u32,
): void {
  parents = parent;
  callIndexes = callIndex;
  functions = functionColumn;
  nodeBytes = byteLength;
  pendingParents = allocateDirty(u64(capacity) * 4 + 16);
  nodeCount = 0;
  firstNode = first;
}

/** Fills the next nodes, and the probe rows from `row` on. Offsets are below 2^32, so 32-bit arithmetic is exact. */
export function decodeRecord(
  start: usize,
  byteLength: usize,
  row: u32,
  probes: u32,
  nodes: u32,
  anchorOffset: u32,
  anchorLow: u32,
): void {
  input.setInput(start, start + byteLength);
  input.readTopLevelHeader();
  store<i32>(parents + 4 * nodeCount, -1);
  store<u32>(callIndexes + 4 * nodeCount, 0);
  store<u32>(functions + 4 * nodeCount, functionOf(input.guid));
  absoluteToOffset = anchorOffset - anchorLow;
  const ownProbes = input.probeCount - u32(input.acceptSentinel());
  decodeBody(start, anchorOffset, row, row + probes, nodeCount + nodes, ownProbes);
  nodeCount += nodes;
}

// One function with everything in locals: this loop is most of the time of a full decode.
function decodeBody(
  recordStart: usize,
  anchorOffset: u32,
  firstRow: u32,
  endRow: u32,
  endNode: u32,
  ownProbes: u32,
): void {
  const end = input.end;
  let at = input.at;
  let start = recordStart;
  let offset = anchorOffset;
  let row = firstRow;
  let node = nodeCount;
  let pending: u32 = 0;
  let probes = ownProbes;
  let inlinees = input.inlineeCount;
  while (probes <= endRow - row && inlinees < endNode - node - pending) {
    const name = firstNode + node;
    for (const last = row + probes; row < last; row++) {
      const word = load<u32>(at);
      if (at + 4 <= end && inline.always(input.isShortProbe(word))) {
        store<u32>(rows.indexes + 4 * row, word & 0x7f);
        store<u8>(rows.types + row, (word >> 8) & 3);
        offset += inline.always(input.shortProbeDelta(word));
        at += input.shortProbeLength(word);
      } else {
        offset = decodeLongProbe(at, row, offset);
        at = input.at;
      }
      store<u32>(rows.offsets + 4 * row, offset);
      store<u32>(rows.nodes + 4 * row, name);
    }
    store<u32>(nodeBytes + 4 * node, at - start);
    // Most nodes have at most four inlinees, and the stack has room for four more than it needs.
    v128.store(pendingParents + 4 * pending, i32x4.splat(name));
    for (let i: u32 = 4; i < inlinees; i++) store<u32>(pendingParents + 4 * (pending + i), name);
    pending += inlinees;
    if (pending === 0) break;
    start = at;
    store<u32>(parents + 4 * ++node, load<u32>(pendingParents + 4 * --pending));
    let guid: u64;
    if (inline.always(input.isShortInlinee(at, end))) {
      store<u32>(callIndexes + 4 * node, load<u8>(at));
      guid = inline.always(input.guidAt(at + 1));
      probes = load<u8>(at, 9);
      inlinees = load<u8>(at, 10);
      at += input.SHORT_INLINEE_BYTES;
    } else {
      input.seek(at);
      input.readInlineeHeader();
      store<u32>(callIndexes + 4 * node, input.callIndex);
      guid = input.guid;
      probes = input.probeCount;
      inlinees = input.inlineeCount;
      at = input.at;
    }
    store<u32>(functions + 4 * node, inline.always(functionOf(guid)));
  }
  if (row !== endRow || node + 1 !== endNode || at !== end) fail(RECORD_CHANGED, recordStart, 0, 0);
}

function decodeLongProbe(at: usize, row: u32, previous: u32): u32 {
  input.seek(at);
  input.readProbe();
  store<u32>(rows.indexes + 4 * row, input.probeIndex);
  store<u8>(rows.types + row, input.tag & input.TYPE_BITS);
  if (rows.discriminators) store<u32>(rows.discriminators + 4 * row, input.discriminator);
  return u32(input.operand) + (input.tag & input.IS_DELTA ? previous : absoluteToOffset);
}
