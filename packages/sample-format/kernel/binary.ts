// The parts of the binary forms. Each exported function reads from where the last one stopped, or from `beginSection`.
import { reallocate } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import {
  BAD_CONTEXT_INDEX,
  BAD_NAME_INDEX,
  BODY,
  CALLER,
  CUT_SHORT,
  EMPTY_CONTEXT,
  FUNCTION,
  HEAD,
  INLINEE,
  LINE_TOO_LARGE,
  MAX_INLINE_DEPTH,
  MAX_LINE,
  NOT_32_BITS,
  NOT_64_BITS,
  ROOT,
  SYMBOL,
  SYMBOL_HASH,
  TARGET,
  TOO_DEEP,
  TWO_ENTRIES,
  VTABLE,
} from "../src/rows/constants";
import { findEither, inputEnd, inputStart } from "./input";
import { intern, internHash } from "./names";
import { beginFunction } from "./progress";
import { appendRow, internUsed, nameOf, rowAt, setMetadata } from "./rows";

/** What an index in the file stands for: a name, or a context. */
@unmanaged
class Identity {
  name: u32;
  /** The row of a context's last caller. */
  caller: u32;
  /** The row of its function, once that has been read. */
  row: u32;
}

const IDENTITY_BYTES: u32 = 12;
const MAX_LEB_BYTES: u32 = 16;

let at: usize = 0;
let identities: usize = 0;
let capacity: u32 = 0;
/** The names come first in `identities`, then the contexts. */
let nameCount: u32 = 0;
let contextCount: u32 = 0;
let hasContexts = false;
let hasVtables = false;
let hasChecksums = false;
let hasAttributes = false;
/** The latest function or inlinee. Each one's `link` is the next in the file. */
let latest: u32 = 0;

export function clearBinary(): void {
  identities = 0;
  capacity = 0;
}

export function beginBinary(): void {
  nameCount = 0;
  contextCount = 0;
}

export function beginSection(): void {
  at = inputStart;
}

function readLongNumber(): u64 {
  const start = at;
  let value: u64 = 0;
  for (let shift: u64 = 0; u32(at - start) < MAX_LEB_BYTES; shift += 7) {
    if (at >= inputEnd) fail(CUT_SHORT, at, 0, 0);
    const byte = load<u8>(at++);
    const bits = u64(byte & 0x7f);
    if (shift >= 63 && bits > u64(shift === 63)) break;
    value |= bits << shift;
    if (byte < 0x80) return value;
  }
  fail(NOT_64_BITS, start, 0, 0);
  return 0;
}

function readNumber(): u64 {
  const byte = load<u8>(at);
  if (byte >= 0x80 || at >= inputEnd) return readLongNumber();
  at++;
  return byte;
}

function readUpTo(most: u32, reason: u32): u32 {
  const value = inline.always(readNumber());
  if (value > u64(most)) fail(reason, at, value, 0);
  return u32(value);
}

function readU32(): u32 {
  return inline.always(readUpTo(u32.MAX_VALUE, NOT_32_BITS));
}

function readLine(): u32 {
  return inline.always(readUpTo(MAX_LINE, LINE_TOO_LARGE));
}

/** The length of a list, each of whose items takes a byte or more. */
function readLength(): u32 {
  const length = inline.always(readNumber());
  if (length > u64(inputEnd - at)) fail(CUT_SHORT, at, length, 0);
  return u32(length);
}

function identityAt(index: u32): Identity {
  return changetype<Identity>(identities + index * IDENTITY_BYTES);
}

function readName(): u32 {
  const index = inline.always(readNumber());
  if (index >= u64(nameCount)) fail(BAD_NAME_INDEX, at, index, nameCount);
  return identityAt(u32(index)).name;
}

function setIdentity(index: u32, name: u32, caller: u32): void {
  if (index === capacity) {
    identities = reallocate(identities, capacity * IDENTITY_BYTES, (2 * u64(capacity) + 256) * IDENTITY_BYTES);
    capacity = 2 * capacity + 256;
  }
  const identity = identityAt(index);
  identity.name = name;
  identity.caller = caller;
  identity.row = 0;
}

/** Skips a string and its NUL, and returns where it begins. */
function skipString(): usize {
  const start = at;
  at = findEither(start, inputEnd, 0, 0) + 1;
  if (at > inputEnd) fail(CUT_SHORT, start, 0, 0);
  return start;
}

function readFixedHash(): u64 {
  if (inputEnd - at < 8) fail(CUT_SHORT, at, 0, 0);
  at += 8;
  return load<u64>(at - 8);
}

export function readNames(): void {
  beginBinary();
  for (const count = readLength(); nameCount < count; nameCount++) {
    const start = skipString();
    setIdentity(nameCount, internUsed(start, at - 1), ROOT);
  }
}

/** The table has `spans` lengths, and then all the hashes. */
export function readHashes(spans: u32, isFixedSize: bool): void {
  beginBinary();
  let count: u64 = 0;
  for (let span: u32 = 0; span < spans; span++) count += readLength();
  for (; u64(nameCount) < count; nameCount++)
    setIdentity(nameCount, internHash(isFixedSize ? readFixedHash() : readNumber()), ROOT);
}

export function readSymbols(areHashes: bool): void {
  while (at < inputEnd) {
    if (areHashes) {
      const hash = readFixedHash();
      appendRow(SYMBOL_HASH, ROOT, 0, u32(hash), u32(hash >> 32), 0);
    } else {
      const start = skipString();
      appendRow(SYMBOL, ROOT, intern(start, at - 1), 0, 0, 0);
    }
  }
}

export function readContexts(): void {
  contextCount = 0;
  for (const count = readLength(); contextCount < count; contextCount++) readContext();
}

function readContext(): void {
  let caller: u32 = ROOT;
  const frames = readLength();
  if (frames === 0) fail(EMPTY_CONTEXT, at, 0, 0);
  for (let left = frames; left > 0; left--) {
    const name = readName();
    const line = readU32();
    const discriminator = readU32();
    if (left > 1) caller = appendRow(CALLER, caller, name, line, discriminator, 0);
    else setIdentity(nameCount + contextCount, name, caller);
  }
}

/** The identity of a function's index, or null. */
function identityOf(index: u64): Identity | null {
  if (index >= u64(hasContexts ? contextCount : nameCount)) return null;
  return identityAt(u32(index) + (hasContexts ? nameCount : 0));
}

export function readFunctions(withContexts: bool, withVtables: bool): void {
  hasContexts = withContexts;
  hasVtables = withVtables;
  while (at < inputEnd) readFunction();
}

function readFunction(): void {
  beginFunction(at);
  const head = readNumber();
  const index = readNumber();
  const identity = identityOf(index);
  if (identity === null) {
    fail(hasContexts ? BAD_CONTEXT_INDEX : BAD_NAME_INDEX, at, index, hasContexts ? contextCount : nameCount);
    return;
  }
  if (identity.row !== 0) fail(TWO_ENTRIES, at, identity.name, 0);
  const row = appendRow(FUNCTION, identity.caller, identity.name, 0, 0, readNumber());
  identity.row = row;
  latest = row;
  appendRow(HEAD, row, 0, 0, 0, head);
  readSamples(row, 0);
}

function readSamples(owner: u32, depth: i32): void {
  if (depth > MAX_INLINE_DEPTH) fail(TOO_DEEP, at, 0, 0);
  for (let left = readLength(); left > 0; left--) {
    const row = inline.always(appendRow(BODY, owner, 0, readLine(), readU32(), readNumber()));
    for (let targets = readLength(); targets > 0; targets--) appendRow(TARGET, row, readName(), 0, 0, readNumber());
  }
  for (let left = readLength(); left > 0; left--) {
    // In the binary forms, LLVM does not limit an inlinee's line.
    const line = readU32();
    const discriminator = readU32();
    const row = appendRow(INLINEE, owner, readName(), line, discriminator, readNumber());
    rowAt(latest).link = row;
    latest = row;
    readSamples(row, depth + 1);
  }
  if (hasVtables) readVtables(owner);
}

function readVtables(owner: u32): void {
  for (let left = readLength(); left > 0; left--) {
    const line = readLine();
    const discriminator = readU32();
    for (let types = readLength(); types > 0; types--)
      appendRow(VTABLE, owner, readName(), line, discriminator, readNumber());
  }
}

/** It may name a function that the file lacks, whose metadata is then read and dropped. */
export function readAllMetadata(withContexts: bool, withChecksums: bool, withAttributes: bool): void {
  hasContexts = withContexts;
  hasChecksums = withChecksums;
  hasAttributes = withAttributes;
  while (at < inputEnd) {
    const identity = identityOf(readNumber());
    readMetadata(identity === null ? 0 : identity.row, 0);
  }
}

function readMetadata(row: u32, depth: i32): void {
  if (depth > MAX_INLINE_DEPTH) fail(TOO_DEEP, at, 0, 0);
  const checksum = hasChecksums ? readNumber() : 0;
  const attributes = hasAttributes ? readU32() : 0;
  if (row !== 0) setMetadata(row, checksum, attributes);
  latest = row;
  if (hasContexts) return;
  for (let left = readLength(); left > 0; left--) readMetadata(readInlinee(row), depth + 1);
}

/** The row of the inlinee that is named next, or 0. Writers use one order in both sections, so it is seldom sought. */
function readInlinee(parent: u32): u32 {
  const line = readU32();
  const discriminator = readU32();
  const name = readName();
  if (parent === 0) return 0;
  const likely = rowAt(latest).link;
  if (isInlinee(likely, parent, line, discriminator, name)) return likely;
  for (let row = rowAt(parent).link; row !== 0 && rowAt(row).parent >= parent; row = rowAt(row).link) {
    if (isInlinee(row, parent, line, discriminator, name)) return row;
  }
  return 0;
}

function isInlinee(index: u32, parent: u32, line: u32, discriminator: u32, name: u32): bool {
  const row = rowAt(index);
  return row.parent === parent && row.line === line && row.discriminator === discriminator && nameOf(row) === name;
}
