// Parses the text of `perf script`. A sample is
//   [PID[/TID]] [IP [SYMBOL] [(FILE)]] [BRANCH...]      on one line, or
//   [PID[/TID]], a line for each frame, and [BRANCH...]  where it has a stack,
// and a line with llvm-profgen's repeat count may come first. Each function returns where its line's LF is.
import { fail } from "@profkit/primitives/kernel/host";
import {
  BAD_BRANCH,
  BRANCH_BYTES,
  GUESSED_FILES,
  HAS_BUILD_IDS,
  HAS_STACKS,
  LACKS_PIDS,
  LOST_INLINED_LEAVES,
  MAX_BRANCHES,
  MAX_FRAMES,
  NO_PID,
  OTHER_FILE,
  TOO_MANY_BRANCHES,
  TOO_MANY_FRAMES,
  TWO_REPEAT_COUNTS,
  UNNAMED_FILE,
} from "../src/recording/layout";
import { countSample } from "./counter";
import { learnShape, readLikeLast, shape } from "./record-shape";
import { asFileOffset, asRuntimeAddress, NOWHERE } from "./regions";
import { sample } from "./sample";
import { fileNamed, fileOfFrame, INLINED } from "./script-files";
import {
  byteAt,
  decimalValue,
  findLineEnd,
  hexBytesOf,
  hexDigitsIn,
  hexValue,
  LF,
  SLASH,
  SPACE,
  skipBlanks,
  skipDecimal,
  skipHex,
  skipWord,
  TAB,
  ZERO_X,
} from "./text";

/** Reads a line that is no part of a sample. It throws unless that is an event or a comment. */
declare function readOtherLine(start: usize, end: usize): void;
declare function isProcess(pid: i32): bool;
declare function isMappedAnywhere(address: f64): bool;

const OPEN = 0x28;
const CLOSE = 0x29;
const MINUS = 0x2d;
const COLON = 0x3a;
/** perf pads an ip to end in this column. A stack's lines have a tab before theirs. */
const IP_END_COLUMN: usize = 17;
const SMALLEST_UNPADDED_PID = 10_000;
/** So many hex digits cannot reach the addresses that are marked. */
const MAX_PLAIN_DIGITS: usize = 13;
const MAX_DECIMAL_DIGITS: usize = 10;

let line: f64 = 0;
let lineStart: usize = 0;
let findings = 0;
/** What `skipAddress` last passed. */
let address: u64 = 0;
let hasHexPrefix = false;

/** No mapped file has code at or above this offset. */
let fileOffsetLimit: u64 = 0;
/** perf 6.1 prints file offsets in stacks, and others print runtime addresses. */
let stacksHoldFileOffsets = false;
let isLeafLost = false;
/** The address of the stack's last line, if that was marked as inlined. */
let inlinedAddress = NOWHERE;

export function lineNumber(): f64 {
  return line;
}

export function scriptFindings(): i32 {
  return findings;
}

export function setFileOffsetLimit(limit: f64): void {
  fileOffsetLimit = u64(limit);
}

export function parseLines(start: usize, byteLength: usize): void {
  for (lineStart = start; lineStart < start + byteLength; lineStart = parseLine() + 1) line++;
}

/** A stack with no branch records has no line that ends it. */
export function endStack(): void {
  if (!sample.hasStack) return;
  if (isLeafLost) findings |= LOST_INLINED_LEAVES;
  endSample();
}

function endSample(): void {
  if (sample.pid === NO_PID) findings |= LACKS_PIDS;
  if (sample.hasStack) findings |= HAS_STACKS;
  countSample();
}

function parseLine(): usize {
  const start = skipBlanks(lineStart);
  const end = skipAddress(start);
  const isWord = end > start && byteAt(end) <= SPACE;
  const column = end - lineStart;
  if (isWord && (byteAt(lineStart) === TAB || (column > IP_END_COLUMN && !hasHexPrefix))) return parseFrame(end);
  if (hasHexPrefix && (!isWord || byteAt(skipBlanks(end)) === LF)) return parseBranches(start);
  endStack();
  if (byteAt(start) === LF) return start;
  return isWord && (hasHexPrefix || column >= IP_END_COLUMN - 1) ? parseAfterIp(end) : parseFromIds(start);
}

/** Passes `HEX`, `0xHEX` or `BUILD_ID:0xHEX`. */
function skipAddress(start: usize): usize {
  hasHexPrefix = load<u16>(start) === ZERO_X;
  const digits = hasHexPrefix ? start + 2 : start;
  const end = inline.always(skipHex(digits));
  address = inline.always(hexValue(digits, end));
  return !hasHexPrefix && end > start && byteAt(end) > SPACE ? skipAfterBuildId(start, end) : end;
}

function skipAfterBuildId(start: usize, digitsEnd: usize): usize {
  let idEnd = digitsEnd;
  while (skipHex(idEnd) > idEnd) idEnd = skipHex(idEnd);
  if (byteAt(idEnd) !== COLON || load<u16>(idEnd + 1) !== ZERO_X) return digitsEnd;
  const end = skipHex(idEnd + 3);
  address = fileNamed(start, idEnd, true) === OTHER_FILE ? NOWHERE : hexValue(idEnd + 3, end);
  hasHexPrefix = true;
  findings |= HAS_BUILD_IDS;
  return end;
}

function parseFrame(addressEnd: usize): usize {
  const lineEnd = findLineEnd(addressEnd);
  const file = fileOfFrame(addressEnd, lineEnd);
  // perf gives an address a line for each function inlined there. A last one with the file follows, but not always.
  if (sample.hasStack && inlinedAddress !== NOWHERE && address === inlinedAddress) sample.frameCount--;
  inlinedAddress = file === INLINED ? address : NOWHERE;
  if (sample.frameCount === 0) inspectLeaf(file);
  if (sample.frameCount === MAX_FRAMES) fail(TOO_MANY_FRAMES, 0, 0, 0);
  store<u64>(sample.frames + 8 * sample.frameCount++, frameIn(file));
  sample.hasStack = true;
  return lineEnd;
}

// An offset into an unnamed file is taken to be in the first binary.
function frameIn(file: i32): u64 {
  if (!stacksHoldFileOffsets || address >= fileOffsetLimit) return asRuntimeAddress(address);
  return file < UNNAMED_FILE ? NOWHERE : asFileOffset(address, max(file, 0));
}

// The first leaf that is small, and in no mapping, shows that the stacks hold file offsets.
function inspectLeaf(file: i32): void {
  const isSmall = address > 0 && address < fileOffsetLimit;
  if (isSmall && !stacksHoldFileOffsets) stacksHoldFileOffsets = !isMappedAnywhere(f64(address));
  if (stacksHoldFileOffsets && file === UNNAMED_FILE) findings |= GUESSED_FILES;
  isLeafLost = stacksHoldFileOffsets && file === INLINED;
}

function parseAfterIp(ipEnd: usize): usize {
  store<u64>(sample.frames, asRuntimeAddress(address));
  sample.frameCount = 1;
  let at = skipBlanks(ipEnd);
  for (; byteAt(at) !== LF; at = skipBlanks(skipWord(at))) {
    skipAddress(at);
    if (hasHexPrefix) return parseBranches(at);
  }
  endSample();
  return at;
}

/** Reads records of the form `0xFROM/0xTO/FLAGS`. */
function parseBranches(start: usize): usize {
  let at = readPlainBranches(start);
  while (byteAt(at) !== LF) {
    if (sample.branchCount === MAX_BRANCHES) fail(TOO_MANY_BRANCHES, 0, 0, 0);
    const record = sample.branches + sample.branchCount++ * BRANCH_BYTES;
    at = readBranchEnd(readBranchEnd(at, record), record + 8);
    at = readPlainBranches(skipBlanks(skipWord(at)));
  }
  endSample();
  return at;
}

/** Most of a script is records with two short addresses and nothing else. This reads those, and stops at any other. */
function readPlainBranches(start: usize): usize {
  let at = start;
  let record = sample.branches + sample.branchCount * BRANCH_BYTES;
  for (const full = sample.branches + MAX_BRANCHES * BRANCH_BYTES; record < full; record += BRANCH_BYTES) {
    if (inline.always(readLikeLast(at, record))) {
      at += shape.byteLength;
      continue;
    }
    if (load<u16>(at) !== ZERO_X) break;
    const source = v128.load(at, 2);
    const sourceDigits = inline.always(hexDigitsIn(source));
    const slash = at + 2 + sourceDigits;
    if (sourceDigits > MAX_PLAIN_DIGITS || load<u32>(slash) << 8 !== (ZERO_X << 16) + (SLASH << 8)) break;
    const target = v128.load(slash, 3);
    const targetDigits = inline.always(hexDigitsIn(target));
    const flags = slash + 3 + targetDigits;
    if (targetDigits > MAX_PLAIN_DIGITS || byteAt(flags) !== SLASH) break;
    const sourceBytes = inline.always(hexBytesOf(source, sourceDigits));
    v128.store(record, i8x16.narrow_i16x8_u(sourceBytes, inline.always(hexBytesOf(target, targetDigits))));
    const wordEnd = inline.always(skipWord(flags));
    const next = inline.always(skipBlanks(wordEnd));
    if (byteAt(next) !== LF) learnShape(sourceDigits, targetDigits, wordEnd - at, next - at);
    at = next;
  }
  sample.branchCount = i32(record - sample.branches) / BRANCH_BYTES;
  return at;
}

/** Stores an address, and passes it with its slash. */
function readBranchEnd(start: usize, destination: usize): usize {
  let at = skipAddress(start);
  if (byteAt(at) === OPEN) at = skipFileName(at);
  if (!hasHexPrefix || byteAt(at) !== SLASH) fail(BAD_BRANCH, 0, 0, 0);
  store<u64>(destination, asRuntimeAddress(address));
  return at + 1;
}

// With `dso` among the fields, each address has `(FILE)` before its slash.
function skipFileName(start: usize): usize {
  let at = start;
  while (byteAt(at) !== LF && (byteAt(at) !== SLASH || byteAt(at - 1) !== CLOSE)) at++;
  return at;
}

/** A line that begins with a pid or a repeat count, or else is no part of a sample. */
function parseFromIds(start: usize): usize {
  const isNegative = byteAt(start) === MINUS;
  const digits = start + usize(isNegative);
  const digitsEnd = skipDecimal(digits);
  const hasTid = byteAt(digitsEnd) === SLASH;
  const end = hasTid ? skipDecimal(digitsEnd + 1 + usize(byteAt(digitsEnd + 1) === MINUS)) : digitsEnd;
  if (digitsEnd === digits || digitsEnd - digits > MAX_DECIMAL_DIGITS || byteAt(end) > SPACE) return parseOtherLine();
  const value = isNegative ? i64(NO_PID) : decimalValue(digits, digitsEnd);
  const rest = skipBlanks(end);
  if (byteAt(rest) === LF) {
    readLoneNumber(value, hasTid || start > lineStart, byteAt(end) === SPACE);
    return rest;
  }
  const addressEnd = skipAddress(rest);
  const isWord = addressEnd > rest && byteAt(addressEnd) <= SPACE;
  if (!hasHexPrefix && !(isWord && addressEnd - lineStart > IP_END_COLUMN)) return parseOtherLine();
  sample.pid = pidOf(value);
  return isWord ? parseAfterIp(addressEnd) : parseBranches(rest);
}

/** perf pads a pid, and a repeat count is bare. */
function readLoneNumber(value: i64, isPadded: bool, hasSpaceAfter: bool): void {
  const isLongPid = value >= SMALLEST_UNPADDED_PID && (hasSpaceAfter || isProcess(pidOf(value)));
  if (isPadded || value <= 0 || isLongPid) sample.pid = pidOf(value);
  else if (sample.repeats === 1) sample.repeats = f64(value);
  else fail(TWO_REPEAT_COUNTS, 0, 0, 0);
}

function pidOf(value: i64): i32 {
  return value > i32.MAX_VALUE ? NO_PID : i32(value);
}

function parseOtherLine(): usize {
  const end = findLineEnd(lineStart);
  readOtherLine(lineStart, end);
  return end;
}
