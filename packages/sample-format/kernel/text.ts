// The text form. A BOM, CRLF, trailing blanks and blank lines make no difference.
import { parsedValue, parseUnsigned } from "@profkit/llvm-support/kernel/numbers";
import { fail } from "@profkit/primitives/kernel/host";
import {
  BAD_CALLER,
  BAD_HEADER,
  BAD_LOCATION,
  BAD_METADATA,
  BAD_TARGET,
  BODY,
  CALLER,
  FUNCTION,
  HAS_CHECKSUM,
  HAS_CONTEXT,
  HAS_REPEATED_TARGET,
  HAS_SHOULD_INLINE,
  HEAD,
  INLINEE,
  LINE_TOO_LARGE,
  LOCATED_LEAF,
  MAX_CALLER_LINE,
  MAX_INLINE_DEPTH,
  MAX_LINE,
  MIXED_CHECKSUMS,
  MIXED_CONTEXTS,
  NO_FUNCTION,
  NOT_32_BITS,
  NOT_64_BITS,
  ROOT,
  TAB_INDENT,
  TARGET,
  TOO_DEEP,
  VTABLE,
} from "../src/rows/constants";
import { findEither, inputEnd, inputStart, startsWith } from "./input";
import { nameAt } from "./names";
import { beginFunction, functionCount } from "./progress";
import { appendRow, internUsed, nameOf, noteTraits, rowAt, rowCount, traits } from "./rows";

const TAB: u8 = 0x09;
const LF: u8 = 0x0a;
const CR: u8 = 0x0d;
const SPACE: u8 = 0x20;
const BANG: u8 = 0x21;
const HASH: u8 = 0x23;
const DOT: u8 = 0x2e;
const ZERO: u32 = 0x30;
const COLON: u8 = 0x3a;
const AT_SIGN: u8 = 0x40;
const OPEN_BRACKET: u8 = 0x5b;
const CLOSE_BRACKET: u8 = 0x5d;
const SHOULD_BE_INLINED: u32 = 2;
const EACH_BYTE: u64 = (u64(0x01010101) << 32) | 0x01010101;
const POWERS_OF_TEN = memory.data<u32>([1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000]);

/** The rows of the function, then of the inlinees that the current line may belong to; `depth` of them are valid. */
const open = memory.data(4 * (MAX_INLINE_DEPTH + 1));
let depth: u32 = 0;
let at: usize = 0;
let end: usize = 0;
/** What `endOfDigits` has read, which is exact for up to 19 digits. */
let digitsValue: u64 = 0;

// Of the current function, and of the first that has counts but no checksum.
let header: usize = 0;
let hasBody = false;
let hasChecksum = false;
let uncheckedHeader: usize = 0;
let uncheckedName: u32 = 0;

export function readText(): void {
  store<u8>(inputEnd, LF);
  depth = 0;
  hasBody = false;
  uncheckedHeader = 0;
  for (let start = inputStart; start < inputEnd; ) start = readLine(start);
  endFunction();
  if (traits & HAS_CHECKSUM && uncheckedHeader !== 0) {
    fail(MIXED_CHECKSUMS, uncheckedHeader, uncheckedName, u64(uncheckedHeader === header));
  }
}

/** Returns where the next line begins. */
function readLine(start: usize): usize {
  end = findEither(start, inputEnd, LF, CR);
  const next = end + 1;
  while (end > start && isBlank(load<u8>(end - 1))) end--;
  at = min(start + ctz(~i8x16.bitmask(i8x16.eq(v128.load(start), i8x16.splat(SPACE)))), end);
  skipSpaces();
  const first = load<u8>(at);
  if (at === end || first === HASH) return next;
  if (first === TAB) refuse(TAB_INDENT);
  if (at === start) {
    readHeader();
    return next;
  }
  if (depth === 0) refuse(NO_FUNCTION);
  // As in LLVM, a line that is indented too far belongs to the innermost function.
  depth = min(depth, u32(at - start));
  const owner = load<u32>(open + 4 * (depth - 1));
  if (first === BANG) readMetadata(owner);
  else readLocated(owner);
  return next;
}

function endFunction(): void {
  if (!hasBody || hasChecksum || uncheckedHeader !== 0) return;
  uncheckedHeader = header;
  uncheckedName = nameOf(rowAt(load<u32>(open)));
}

function readHeader(): void {
  endFunction();
  header = at;
  hasBody = false;
  hasChecksum = false;
  const headColon = colonBeforeDigits(at, end, BAD_HEADER);
  const nameEnd = colonBeforeDigits(at, headColon, BAD_HEADER);
  const hasContext = nameEnd - at >= 2 && load<u8>(at) === OPEN_BRACKET && load<u8>(nameEnd - 1) === CLOSE_BRACKET;
  if (functionCount > 0 && hasContext !== ((traits & HAS_CONTEXT) !== 0)) refuse(MIXED_CONTEXTS);
  if (hasContext) noteTraits(HAS_CONTEXT);
  beginFunction(at);
  const caller = hasContext ? readCallers(nameEnd - 1) : ROOT;
  const name = internUsed(at, nameEnd - usize(hasContext));
  const row = appendRow(FUNCTION, caller, name, 0, 0, numberIn(nameEnd + 1, headColon));
  appendRow(HEAD, row, 0, 0, 0, numberIn(headColon + 1, end));
  store<u32>(open, row);
  depth = 1;
}

/** Reads `[main:2 @ run:6.1 @ ` and returns the row of the last caller. */
function readCallers(contextEnd: usize): u32 {
  let caller: u32 = ROOT;
  for (let sign = ++at; ; sign++) {
    sign = findEither(sign, contextEnd, AT_SIGN, AT_SIGN);
    if (sign === contextEnd) break;
    if (sign === at || load<u8>(sign - 1) !== SPACE || load<u8>(sign + 1) !== SPACE) continue;
    const colon = colonBeforeLocation(at, sign - 1);
    if (colon === 0) refuse(BAD_CALLER);
    const name = internUsed(at, colon);
    at = colon + 1;
    const line = readU32();
    if (line > u32(MAX_CALLER_LINE)) refuse(LINE_TOO_LARGE);
    caller = appendRow(CALLER, caller, name, line, readDiscriminator(), 0);
    at = sign + 2;
  }
  if (colonBeforeLocation(at, contextEnd) !== 0) refuse(LOCATED_LEAF);
  return caller;
}

function readMetadata(owner: u32): void {
  if (startsWith(at, end, "!CFGChecksum:")) {
    rowAt(owner).checksum = readMetadataValue(at + "!CFGChecksum:".length);
    noteTraits(HAS_CHECKSUM);
    if (depth === 1) hasChecksum = true;
  } else if (startsWith(at, end, "!Attributes:")) {
    const attributes = checkU32(readMetadataValue(at + "!Attributes:".length));
    rowAt(owner).attributes = attributes;
    if (attributes & SHOULD_BE_INLINED) noteTraits(HAS_SHOULD_INLINE);
  } else if (!startsWith(at, end, "!Flat") || at + "!Flat".length !== end) {
    refuse(BAD_METADATA);
  }
}

function readMetadataValue(start: usize): u64 {
  at = start;
  while (at < end && isBlank(load<u8>(at))) at++;
  if (endOfNumber(at) !== end) refuse(BAD_METADATA);
  return takeNumber(at, end);
}

function readLocated(owner: u32): void {
  const line = inline.always(readU32());
  if (line > u32(MAX_LINE)) refuse(LINE_TOO_LARGE);
  const discriminator = inline.always(readDiscriminator());
  // LLVM skips the byte after the colon whatever it is, and would read `1:23` as 3.
  if (end - at < 2 || load<u8>(at) !== COLON || !isBlank(load<u8>(at, 1))) refuse(BAD_LOCATION);
  at += 2;
  skipSpaces();
  const countEnd = inline.always(endOfNumber(at));
  if (countEnd !== 0) {
    const row = inline.always(appendRow(BODY, owner, 0, line, discriminator, takeNumber(at, countEnd)));
    if (depth === 1) hasBody = true;
    if (at < end) readTargets(TARGET, row, 0, 0);
  } else if (startsWith(at, end, "vtables ")) {
    at += "vtables ".length;
    readTargets(VTABLE, owner, line, discriminator);
  } else {
    const colon = colonBeforeDigits(at, end, BAD_LOCATION);
    if (depth > u32(MAX_INLINE_DEPTH)) refuse(TOO_DEEP);
    const row = appendRow(INLINEE, owner, internUsed(at, colon), line, discriminator, numberIn(colon + 1, end));
    store<u32>(open + 4 * depth++, row);
  }
}

// A name may hold spaces and colons: it ends at the first colon that a whole number follows.
function readTargets(kind: u32, parent: u32, line: u32, discriminator: u32): void {
  const firstRow = rowCount;
  for (skipSpaces(); at < end; skipSpaces()) {
    let colon = at - 1;
    let countEnd: usize = 0;
    while (countEnd === 0) {
      colon = findEither(colon + 1, end, COLON, COLON);
      if (colon === end) refuse(BAD_TARGET);
      countEnd = endOfNumber(colon + 1);
    }
    if (colon === at) refuse(BAD_TARGET);
    const name = internUsed(at, colon);
    const count = takeNumber(colon + 1, countEnd);
    const earlier = nameAt(name).targetRow;
    if (earlier >= firstRow && earlier < rowCount && nameOf(rowAt(earlier)) === name) {
      // As in LLVM, the last of one line counts.
      rowAt(earlier).count = count;
      noteTraits(HAS_REPEATED_TARGET);
    } else {
      nameAt(name).targetRow = appendRow(kind, parent, name, line, discriminator, count);
    }
  }
}

function readDiscriminator(): u32 {
  if (at === end || load<u8>(at) !== DOT) return 0;
  at++;
  return readU32();
}

function readU32(): u32 {
  const digitsEnd = inline.always(endOfDigits(at));
  if (digitsEnd === at) refuse(BAD_LOCATION);
  return inline.always(checkU32(takeNumber(at, digitsEnd)));
}

function checkU32(value: u64): u32 {
  if (value >> 32 !== 0) refuse(NOT_32_BITS);
  return u32(value);
}

/** How many digits begin eight bytes. */
function leadingDigits(bytes: u64): u32 {
  const values = bytes ^ (EACH_BYTE * ZERO);
  return u32(ctz((values | (values + EACH_BYTE * 0x76)) & (EACH_BYTE * 0x80))) >> 3;
}

// It cannot leave the line: a blank or a line end follows each, the last included.
function endOfDigits(start: usize): usize {
  const bytes = load<u64>(start);
  const length = inline.always(leadingDigits(bytes));
  if (length === 8) return endOfManyDigits(start);
  digitsValue = inline.always(valueOfEight(bytes << (64 - 8 * u64(length))));
  return start + length;
}

function endOfManyDigits(start: usize): usize {
  let value: u64 = 0;
  let past = start;
  for (let length: u32 = 8; length === 8; past += length) {
    const bytes = load<u64>(past);
    length = inline.always(leadingDigits(bytes));
    if (length > 0)
      value = value * load<u32>(POWERS_OF_TEN + 4 * length) + valueOfEight(bytes << (64 - 8 * u64(length)));
  }
  digitsValue = value;
  return past;
}

/** Eight digits, the first in the lowest byte: they join in pairs, then fours. Zero bytes count as leading zeros. */
function valueOfEight(digits: u64): u64 {
  const pairs = ((digits & (EACH_BYTE * 0x0f)) * (10 * 256 + 1)) >> 8;
  const fours = ((pairs & ((u64(0x00ff00ff) << 32) | 0x00ff00ff)) * (100 * 65_536 + 1)) >> 16;
  return ((fours & ((u64(0xffff) << 32) | 0xffff)) * ((u64(10_000) << 32) + 1)) >> 32;
}

/** The end of the digits at `start` if a space or the line's end follows them, or else 0. */
function endOfNumber(start: usize): usize {
  const past = inline.always(endOfDigits(start));
  return past > start && (past === end || load<u8>(past) === SPACE) ? past : 0;
}

/** The value of the digits that `endOfDigits` has just passed. It moves past them. */
function takeNumber(start: usize, past: usize): u64 {
  at = past;
  return past - start <= 19 ? digitsValue : longNumber(start, past);
}

function longNumber(start: usize, past: usize): u64 {
  if (!parseUnsigned(start, past, 10)) refuse(NOT_64_BITS);
  return parsedValue();
}

function numberIn(start: usize, past: usize): u64 {
  endOfDigits(start);
  return takeNumber(start, past);
}

/** The address of the byte before the digits that end a span, or 0 if there are no digits or only digits. */
function beforeLastDigits(start: usize, past: usize): usize {
  let first = past;
  while (first > start && isDigit(load<u8>(first - 1))) first--;
  return first < past && first > start ? first - 1 : 0;
}

function colonBeforeDigits(start: usize, past: usize, reason: u32): usize {
  const colon = beforeLastDigits(start, past);
  if (colon === 0 || load<u8>(colon) !== COLON) refuse(reason);
  return colon;
}

/** The colon of a span that ends as `:2` or `:2.1`, or 0. */
function colonBeforeLocation(start: usize, past: usize): usize {
  let before = beforeLastDigits(start, past);
  if (before !== 0 && load<u8>(before) === DOT) before = beforeLastDigits(start, before);
  return before !== 0 && load<u8>(before) === COLON ? before : 0;
}

function skipSpaces(): void {
  while (at < end && load<u8>(at) === SPACE) at++;
}

function isDigit(byte: u32): bool {
  return byte - ZERO < 10;
}

function isBlank(byte: u8): bool {
  return byte === SPACE || byte === TAB;
}

function refuse(reason: u32): void {
  fail(reason, end, 0, 0);
}
