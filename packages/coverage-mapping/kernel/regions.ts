// Decodes one function's record: its files, its counter expressions, and each file's regions.
import { allocate } from "@profkit/primitives/kernel/heap";
import {
  BAD_DECISION,
  BAD_EXPANSION,
  BAD_RANGE,
  BRANCH,
  BYTES_LEFT_OVER,
  CODE,
  CONDITION,
  DECISION,
  ENDS_EARLY,
  EXPANSION,
  EXPRESSION_BYTES,
  GAP,
  MAX_EXPANSION_DEPTH,
  MAX_LINE,
  NESTED_TOO_DEEP,
  NO_REGIONS,
  NO_SUCH_EXPRESSION,
  NO_SUCH_FILE,
  NO_SUCH_KIND,
  PART_BYTES,
  REGION_BYTES,
  SKIPPED,
  SUBTRACT,
  TOO_MANY_LINES,
  ZERO,
} from "../src/constants";

/** src/layout.ts reads the same fields. */
@unmanaged
export class Region {
  /** The line in the upper half and the column in the lower, so that places compare as numbers. */
  start: u64;
  end: u64;
  /** Encoded counters, which the caller may replace with their values. */
  count: u64;
  falseCount: u64;
  part: u32;
  /** The part that an expansion expands to, or a decision's place in the bitmap. */
  target: u32;
  kind: u8;
  /** Free for the caller. */
  flags: u8;
  /** A condition's number, or how many conditions a decision has. */
  condition: i16;
  /** The condition that is evaluated next, or -1 if the decision is made. */
  nextIfFalse: i16;
  nextIfTrue: i16;
}

/** The regions under one of the format's file ids: the function's body, or one expansion of a macro. */
@unmanaged
export class Part {
  file: u32;
  regions: usize;
  regionsEnd: usize;
  /** The region that expands to this part, or 0. */
  site: usize;
  /** How many expansions lie between it and a part without a site. */
  depth: u32;
  /** The last three are free for the caller. */
  owner: usize;
  nextInFile: usize;
  flags: u32;
}

@unmanaged
export class Expression {
  left: u32;
  right: u32;
  /** These two are free for the caller. */
  value: u64;
  state: u32;
}

/** The last record that was decoded. Its expressions are the newest allocation, so that they can be released. */
@unmanaged
export class Decoded {
  parts: usize;
  partCount: u32;
  regions: usize;
  regionsEnd: usize;
  expressions: usize;
  expressionCount: u32;
}

export const decoded = changetype<Decoded>(memory.data(offsetof<Decoded>(), 8));

const GAP_BIT: u32 = 1 << 31;
const EXPANSION_BIT: u32 = 4;
const MAX_CONDITIONS: u32 = 32767;
const MIN_REGION_BYTES: u32 = 5;

let at: usize = 0;
let end: usize = 0;
let fault: u32 = 0;

/** Fills `decoded`, and returns 0 or the fault. `files` gives a u32 for each of the unit's file names. */
export function decodeRecord(data: usize, byteLength: u32, files: usize, fileCount: u32): u32 {
  at = data;
  end = data + byteLength;
  fault = 0;
  readFiles(files, fileCount);
  decoded.expressionCount = readCount(2);
  const expressionsAt = at;
  for (let left = 2 * decoded.expressionCount; left > 0; left--) readCounter();
  decoded.regions = decoded.regionsEnd = allocate(0);
  for (let part: u32 = 0; part < decoded.partCount && fault === 0; part++) readPart(part);
  if (at !== end) note(BYTES_LEFT_OVER);
  if (fault === 0) linkExpansions();
  if (fault === 0 && firstCountedRegion(decoded.regions, decoded.regionsEnd) === 0) note(NO_REGIONS);
  if (fault === 0) readExpressions(expressionsAt);
  return fault;
}

/** Whether a record is the placeholder that a unit writes for an inline function which it does not use. */
export function isPlaceholder(data: usize, byteLength: u32): bool {
  at = data;
  end = data + byteLength;
  if (readNumber() !== 1) return false;
  readNumber();
  return readNumber() === 0 && readNumber() === 1 && (readNumber() & 3) === ZERO;
}

/** The first region that is neither a branch nor a decision, or 0. */
export function firstCountedRegion(regions: usize, regionsEnd: usize): usize {
  for (let region = regions; region < regionsEnd; region += REGION_BYTES) {
    if (changetype<Region>(region).kind < u8(BRANCH)) return region;
  }
  return 0;
}

function partAt(index: u32): Part {
  return changetype<Part>(decoded.parts + PART_BYTES * index);
}

function readFiles(files: usize, fileCount: u32): void {
  decoded.partCount = readCount(1);
  decoded.parts = allocate(u64(PART_BYTES) * decoded.partCount);
  for (let part: u32 = 0; part < decoded.partCount; part++) {
    const file = readNumber();
    if (file < fileCount) partAt(part).file = load<u32>(files + 4 * file);
    else note(NO_SUCH_FILE);
  }
}

function readExpressions(expressionsAt: usize): void {
  at = expressionsAt;
  decoded.expressions = allocate(u64(EXPRESSION_BYTES) * decoded.expressionCount);
  for (let index: u32 = 0; index < decoded.expressionCount; index++) {
    const expression = changetype<Expression>(decoded.expressions + EXPRESSION_BYTES * index);
    expression.left = readNumber();
    expression.right = readNumber();
  }
}

function readPart(index: u32): void {
  const part = partAt(index);
  const count = readCount(MIN_REGION_BYTES);
  part.regions = allocate(u64(REGION_BYTES) * count);
  part.regionsEnd = decoded.regionsEnd = part.regions + REGION_BYTES * count;
  let line: u64 = 0;
  for (let address = part.regions; address < part.regionsEnd; address += REGION_BYTES) {
    const region = changetype<Region>(address);
    region.part = index;
    inline.always(readKind(region));
    line = inline.always(readRange(region, line));
  }
}

// A region without a counter has its kind where the counter's number would be.
function readKind(region: Region): void {
  const header = readCounter();
  if ((header & 3) !== ZERO) {
    region.count = header;
  } else if (header & EXPANSION_BIT) {
    region.kind = u8(EXPANSION);
    region.target = header >> 3;
  } else {
    const kind = header >> 3;
    region.kind = u8(kind);
    if (kind === BRANCH || kind === CONDITION) readBranch(region);
    else if (kind === DECISION) readDecision(region);
    else if (kind !== CODE && kind !== SKIPPED) note(NO_SUCH_KIND);
  }
}

function readBranch(region: Region): void {
  region.count = readCounter();
  region.falseCount = readCounter();
  if (region.kind === BRANCH) return;
  region.condition = readConditionNumber() - 1;
  region.nextIfTrue = readConditionNumber() - 1;
  region.nextIfFalse = readConditionNumber() - 1;
  if (region.condition < 0) note(BAD_DECISION);
}

function readDecision(region: Region): void {
  region.target = readNumber();
  region.condition = readConditionNumber();
  if (region.condition === 0) note(BAD_DECISION);
}

function readConditionNumber(): i16 {
  const value = readNumber();
  if (value > MAX_CONDITIONS) note(BAD_DECISION);
  return i16(value);
}

/** Returns the region's first line, which the next one counts from. */
function readRange(region: Region, previousLine: u64): u64 {
  const bytes = load<u32>(at);
  // Most often each of the four numbers is one byte.
  const isShort = (bytes & 0x80808080) === 0 && at + 4 <= end;
  if (isShort) at += 4;
  const line = previousLine + (isShort ? bytes & 0xff : readNumber());
  let column = isShort ? (bytes >> 8) & 0xff : readNumber();
  const endLine = line + (isShort ? (bytes >> 16) & 0xff : readNumber());
  let endColumn = isShort ? bytes >> 24 : readNumber();
  if (endColumn & GAP_BIT) {
    if (region.kind !== CODE) note(NO_SUCH_KIND);
    region.kind = u8(GAP);
    endColumn &= ~GAP_BIT;
  }
  // Two zeros stand for whole lines.
  if (column === 0 && endColumn === 0) {
    column = 1;
    endColumn = u32.MAX_VALUE;
  }
  region.start = (line << 32) | column;
  region.end = (endLine << 32) | endColumn;
  if (endLine > u64(MAX_LINE)) note(TOO_MANY_LINES);
  else if (region.start > region.end) note(BAD_RANGE);
  return line;
}

function linkExpansions(): void {
  if (decoded.regionsEnd === decoded.regions) return;
  for (let address = decoded.regions; address < decoded.regionsEnd; address += REGION_BYTES) {
    const region = changetype<Region>(address);
    if (region.kind !== EXPANSION) continue;
    if (region.target >= decoded.partCount || partAt(region.target).site !== 0) note(BAD_EXPANSION);
    else partAt(region.target).site = address;
  }
  for (let part: u32 = 0; part < decoded.partCount && fault === 0; part++) measureDepth(part);
  for (let part: u32 = 0; part < decoded.partCount && fault === 0; part++) {
    if (partAt(part).site !== 0) changetype<Region>(partAt(part).site).count = entryCounterOf(partAt(part));
  }
}

function measureDepth(index: u32): void {
  const part = partAt(index);
  for (let site = part.site; site !== 0 && fault === 0; site = partAt(changetype<Region>(site).part).site) {
    if (changetype<Region>(site).part === index) note(BAD_EXPANSION);
    if (++part.depth > u32(MAX_EXPANSION_DEPTH)) note(NESTED_TOO_DEEP);
  }
}

/** An expansion runs as often as the first region that it expands to. */
function entryCounterOf(part: Part): u64 {
  if (part.regions === part.regionsEnd) return ZERO;
  const first = changetype<Region>(part.regions);
  return first.kind === EXPANSION ? entryCounterOf(partAt(first.target)) : first.count;
}

function readCounter(): u32 {
  const counter = inline.always(readNumber());
  if ((counter & 3) >= u32(SUBTRACT) && counter >> 2 >= decoded.expressionCount) note(NO_SUCH_EXPRESSION);
  return counter;
}

function readCount(minItemBytes: u32): u32 {
  const count = inline.always(readNumber());
  if (u64(count) * minItemBytes <= u64(end - at)) return count;
  note(ENDS_EARLY);
  return 0;
}

function readNumber(): u32 {
  return at < end && load<u8>(at) < 0x80 ? load<u8>(at++) : readLongNumber();
}

function readLongNumber(): u32 {
  let value: u64 = 0;
  for (let shift: u64 = 0; at < end && shift < 35; shift += 7) {
    const byte = load<u8>(at++);
    value |= u64(byte & 0x7f) << shift;
    if (byte < 0x80 && value >> 32 === 0) return u32(value);
  }
  note(ENDS_EARLY);
  return 0;
}

function note(reason: u32): void {
  if (fault === 0) fault = reason;
}
