// The data of each function's record, as the on-disk hash table holds it.
import { Vector } from "@profkit/primitives/kernel/vector";
import { BY_RADIX_INDEX, BY_ROW } from "../src/protocol";
import { get, getWide, give, giveVector, newColumn, newVector, set } from "./columns";

/** The columns to write from, in the order that the host lists them. */
@unmanaged
class Tables {
  allocSiteStart: usize;
  allocSiteContext: usize;
  callSiteStart: usize;
  callSiteStack: usize;
  contextStack: usize;
  /** The packed block of each context. */
  blocks: usize;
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

let tables = changetype<Tables>(0);
let out = changetype<Vector>(0);
let stackForm: u32 = 0;

/** Gives the data, and where each record's starts. */
export function writeRecordData(address: usize, recordCount: u32, blockBytes: u32, form: u32, withCallees: bool): void {
  tables = changetype<Tables>(address);
  stackForm = form;
  const starts = newColumn(recordCount + 1);
  out = newVector();
  for (let record: u32 = 0; record < recordCount; record++) {
    writeAllocSites(get(tables.allocSiteStart, record), get(tables.allocSiteStart, record + 1), blockBytes);
    writeCallSites(get(tables.callSiteStart, record), get(tables.callSiteStart, record + 1), withCallees);
    set(starts, record + 1, u32(out.byteLength));
  }
  giveVector(out);
  give(starts, 4 * (recordCount + 1));
}

function writeWord(word: u64): void {
  store<u64>(out.extend(8), word);
}

function writeAllocSites(start: u32, end: u32, blockBytes: u32): void {
  writeWord(end - start);
  for (let site = start; site < end; site++) {
    const context = get(tables.allocSiteContext, site);
    writeStack(get(tables.contextStack, context));
    const target = out.extend(blockBytes);
    const block = tables.blocks + context * blockBytes;
    for (let at: u32 = 0; at < blockBytes; at += 4) store<u32>(target + at, load<u32>(block + at));
  }
}

function writeCallSites(start: u32, end: u32, withCallees: bool): void {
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
