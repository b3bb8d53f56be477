// The counting pass: checks and measures top-level records, and stores no probe.
import { fail } from "@profkit/primitives/kernel/host";
import {
  ABSOLUTE,
  CARRIED,
  LATE_ABSOLUTE,
  LATE_SENTINEL,
  OWN_SYMBOL,
  SENTINEL,
  SPAN_TOO_WIDE,
} from "../src/kernel-constants";
import * as input from "./input";

// Where the columns of the directory lie, and how many rows they have.
let byteLengths: usize = 0;
let guids: usize = 0;
let anchorKinds: usize = 0;
let anchors: usize = 0;
let lowests: usize = 0;
let highests: usize = 0;
let probeCounts: usize = 0;
let nodeCounts: usize = 0;
let rows: usize = 0;
let scannedTo: usize = 0;

let sawDiscriminator = false;
let isCarrying = false;
let carriedAddress: u64 = 0;
// Of the record being read.
let anchorKind: u32 = 0;
let anchor: u64 = 0;

export function startScan(
  byteLength: usize,
  guid: usize,
  anchorKindColumn: usize,
  anchorColumn: usize,
  lowest: usize,
  highest: usize,
  probeCount: usize,
  nodeCount: usize,
): void {
  byteLengths = byteLength;
  guids = guid;
  anchorKinds = anchorKindColumn;
  anchors = anchorColumn;
  lowests = lowest;
  highests = highest;
  probeCounts = probeCount;
  nodeCounts = nodeCount;
  sawDiscriminator = false;
  isCarrying = false;
}

/** Fills up to `capacity` rows. If it fails, the rows before the failing record still count. */
export function scanRecords(start: usize, end: usize, capacity: usize): void {
  input.setInput(start, end);
  scannedTo = start;
  for (rows = 0; rows < capacity && scannedTo < end; rows++) scanRecord();
}

export function scannedRows(): usize {
  return rows;
}

export function scannedEnd(): usize {
  return scannedTo;
}

export function hasDiscriminators(): bool {
  return sawDiscriminator;
}

function scanRecord(): void {
  input.readTopLevelHeader();
  store<u64>(guids + 8 * rows, input.guid);
  anchorKind = isCarrying ? CARRIED : OWN_SYMBOL;
  anchor = isCarrying ? carriedAddress : input.guid;
  const hasSentinel = input.acceptSentinel();
  if (hasSentinel) {
    anchorKind = SENTINEL;
    anchor = input.operand;
  }
  const lastOffset = scanBody(input.probeCount - u32(hasSentinel), input.inlineeCount);
  store<u32>(byteLengths + 4 * rows, input.at - scannedTo);
  store<u8>(anchorKinds + rows, anchorKind);
  store<u64>(anchors + 8 * rows, anchor);
  isCarrying = anchorKind >= u32(ABSOLUTE);
  carriedAddress = anchor + lastOffset;
  scannedTo = input.at;
}

// The inlinees follow in preorder, so a count of those still to come is all the stack that a scan needs.
function scanBody(ownProbes: u32, inlinees: u32): i64 {
  const end = input.end;
  let at = input.at;
  let offset: i64 = 0;
  let lowest = i64.MAX_VALUE;
  let highest = i64.MIN_VALUE;
  let probeCount: u32 = 0;
  let nodeCount: u32 = 1;
  let probes = ownProbes;
  for (let pending = u64(inlinees); ; nodeCount++, pending--) {
    for (; probes > 0; probes--, probeCount++) {
      const word = load<u32>(at);
      if (at + 4 <= end && inline.always(input.isShortProbe(word))) {
        offset += inline.always(input.shortProbeDelta(word));
        at += input.shortProbeLength(word);
      } else {
        offset = scanLongProbe(at, offset, probeCount === 0);
        at = input.at;
      }
      lowest = min(lowest, offset);
      highest = max(highest, offset);
    }
    if (pending === 0) break;
    if (inline.always(input.isShortInlinee(at, end))) {
      probes = load<u8>(at, 9);
      pending += load<u8>(at, 10);
      at += input.SHORT_INLINEE_BYTES;
    } else {
      input.seek(at);
      input.readInlineeHeader();
      probes = input.probeCount;
      pending += input.inlineeCount;
      at = input.at;
    }
  }
  if (probeCount === 0) lowest = highest = 0;
  if (u64(highest - lowest) >> 32 !== 0) fail(SPAN_TOO_WIDE, scannedTo, 0, 0);
  store<f64>(lowests + 8 * rows, f64(lowest));
  store<f64>(highests + 8 * rows, f64(highest));
  store<u32>(probeCounts + 4 * rows, probeCount);
  store<u32>(nodeCounts + 4 * rows, nodeCount);
  input.seek(at);
  return offset;
}

/** Returns the probe's distance from the anchor. */
function scanLongProbe(at: usize, offset: i64, isFirst: bool): i64 {
  input.seek(at);
  input.readProbe();
  if (input.discriminator !== 0) sawDiscriminator = true;
  if (input.tag & input.IS_DELTA) return offset + input.operand;
  if (input.tag & input.IS_SENTINEL) fail(LATE_SENTINEL, at, 0, 0);
  if (isFirst) anchor = input.operand;
  else if (anchorKind < u32(ABSOLUTE)) fail(LATE_ABSOLUTE, at, 0, 0);
  anchorKind = ABSOLUTE;
  return input.operand - anchor;
}
