// The parts that the binary forms are made of. Each exported function writes one, and returns how many bytes it has.
import { parsedValue, parseUnsigned } from "@profkit/llvm-support/kernel/numbers";
import { allocateDirty } from "@profkit/primitives/kernel/heap";
import { fail } from "@profkit/primitives/kernel/host";
import {
  ALL_ENTRIES,
  BODY,
  FLAT_ENTRIES,
  HAS_ATTRIBUTES,
  HAS_VTABLES,
  INLINEE,
  MAX_LINE,
  METADATA_IN_CONTEXT,
  TARGET,
  UNWRITABLE_LINE,
  UNWRITABLE_NAME,
  VTABLE,
} from "../src/rows/constants";
import { findEither } from "./input";
import { countOfNames, nameAt } from "./names";
import {
  byContext,
  Entry,
  entryCount,
  frameTotal,
  hottestFirst,
  rankOf,
  sortedNames,
  sortProfile,
  sortTargets,
} from "./order";
import { kindOf, nameOf, noteTraits, Row, rowAt, rowCount } from "./rows";

// More than a row or a frame takes in any one part.
const BYTES_FOR_A_ROW: u64 = 48;
const BYTES_FOR_A_FRAME: u64 = 20;

let output: usize = 0;
let at: usize = 0;
let targets: usize = 0;
let hasContexts = false;
let hasVtables = false;
let hasChecksums = false;
let hasAttributes = false;

/** Sorts the profile and notes its traits. Returns the address at which each part will be. */
export function beginWriting(withContexts: bool, namesAreHashes: bool): usize {
  hasContexts = withContexts;
  sortProfile(namesAreHashes);
  let nameBytes: u64 = 0;
  for (let id: u32 = 1; id <= countOfNames(); id++) {
    noteTraits(nameAt(id).traits);
    nameBytes += max<u32>(nameAt(id).byteLength + 1, 8);
  }
  // The `link` of a function or an inlinee counts its inlinees.
  for (let index: u32 = 1; index < rowCount; index++) {
    const row = rowAt(index);
    row.link = 0;
    if (kindOf(row) === INLINEE) rowAt(row.parent).link++;
    if (kindOf(row) === VTABLE) noteTraits(HAS_VTABLES);
    if (row.attributes !== 0) noteTraits(HAS_ATTRIBUTES);
    if (row.line > u32(MAX_LINE) && (kindOf(row) === BODY || kindOf(row) === VTABLE))
      fail(UNWRITABLE_LINE, 0, nameOf(rowAt(row.parent)), row.line);
  }
  targets = allocateDirty(4 * u64(rowCount));
  output = allocateDirty(
    BYTES_FOR_A_ROW + max(nameBytes, max(BYTES_FOR_A_ROW * rowCount, BYTES_FOR_A_FRAME * frameTotal)),
  );
  at = output;
  return output;
}

function endPart(): usize {
  const byteLength = at - output;
  at = output;
  return byteLength;
}

function writeNumber(value: u64): void {
  let rest = value;
  for (; rest >= 0x80; rest >>= 7) store<u8>(at++, u8(rest) | 0x80);
  store<u8>(at++, u8(rest));
}

function writeName(row: Row): void {
  writeNumber(rankOf(nameOf(row)));
}

function writeLocation(row: Row): void {
  writeNumber(row.line);
  writeNumber(row.discriminator);
}

function writeIdentity(entry: Entry): void {
  if (hasContexts) writeNumber(entry.rank);
  else writeName(rowAt(entry.row));
}

export function writeNames(asHashes: bool): usize {
  writeNumber(countOfNames());
  for (let i: u32 = 0; i < countOfNames(); i++) {
    const id = load<u32>(sortedNames + 4 * i);
    const start = nameAt(id).start;
    const end = start + nameAt(id).byteLength;
    if (asHashes ? !parseUnsigned(start, end, 10) : findEither(start, end, 0, 0) < end) fail(UNWRITABLE_NAME, 0, id, 0);
    if (asHashes) {
      store<u64>(at, parsedValue());
      at += 8;
    } else {
      memory.copy(at, start, end - start);
      at += end - start;
      store<u8>(at++, 0);
    }
  }
  return endPart();
}

function writeContext(entry: Entry): void {
  writeNumber(entry.frameCount);
  for (let depth: u32 = 0; depth < entry.frameCount; depth++) {
    const frame = rowAt(load<u32>(entry.frames + 4 * depth));
    writeName(frame);
    writeLocation(frame);
  }
}

export function writeContexts(): usize {
  const count = hasContexts ? entryCount : 0;
  writeNumber(count);
  for (let i: u32 = 0; i < count; i++) writeContext(load<Entry>(byContext + 4 * i));
  return endPart();
}

function isAmong(entry: Entry, which: i32): bool {
  return which === ALL_ENTRIES || (which === FLAT_ENTRIES) === (rowAt(entry.row).link === 0);
}

export function writeFunctions(which: i32, withVtables: bool): usize {
  hasVtables = withVtables;
  for (let i: u32 = 0; i < entryCount; i++) {
    const entry = load<Entry>(hottestFirst + 4 * i);
    if (!isAmong(entry, which)) continue;
    entry.byteOffset = u32(at - output);
    // The head count is in the next row.
    writeNumber(rowAt(entry.row + 1).count);
    writeIdentity(entry);
    writeSamples(entry.row, entry.row + 2);
  }
  return endPart();
}

function isKindAt(index: u32, kind: i32): bool {
  return index < rowCount && kindOf(rowAt(index)) === kind;
}

/** Writes a function or an inlinee whose counts begin at row `first`. Returns the row after its last. */
function writeSamples(owner: u32, first: u32): u32 {
  writeNumber(rowAt(owner).count);
  let counts: u32 = 0;
  for (let index = first; isKindAt(index, BODY) || isKindAt(index, TARGET); index++)
    counts += u32(isKindAt(index, BODY));
  writeNumber(counts);
  let next = first;
  for (; counts > 0; counts--) next = writeCount(next);
  writeNumber(rowAt(owner).link);
  for (let left = rowAt(owner).link; left > 0; left--) {
    writeLocation(rowAt(next));
    writeName(rowAt(next));
    next = writeSamples(next, next + 1);
  }
  return hasVtables ? writeVtables(owner, next) : next;
}

function writeCount(index: u32): u32 {
  let count: u32 = 0;
  while (isKindAt(index + 1 + count, TARGET)) count++;
  writeLocation(rowAt(index));
  writeNumber(rowAt(index).count);
  writeNumber(count);
  if (count > 0) sortTargets(targets, index + 1, count);
  for (let i: u32 = 0; i < count; i++) writeNamedCount(rowAt(load<u32>(targets + 4 * i)));
  return index + 1 + count;
}

function writeNamedCount(row: Row): void {
  writeName(row);
  writeNumber(row.count);
}

/** The row after the owner's vtables that have the location of row `first`. */
function endOfSite(owner: u32, first: u32): u32 {
  const site = rowAt(first);
  let index = first;
  for (; isKindAt(index, VTABLE); index++) {
    const row = rowAt(index);
    if (row.parent !== owner || row.line !== site.line || row.discriminator !== site.discriminator) break;
  }
  return index;
}

function writeVtables(owner: u32, first: u32): u32 {
  let sites: u32 = 0;
  for (let index = first; endOfSite(owner, index) > index; index = endOfSite(owner, index)) sites++;
  writeNumber(sites);
  let next = first;
  for (; sites > 0; sites--) {
    const end = endOfSite(owner, next);
    writeLocation(rowAt(next));
    writeNumber(end - next);
    for (; next < end; next++) writeNamedCount(rowAt(next));
  }
  return next;
}

// clang loads a function's contexts as one run of this table, so they must be in order.
export function writeOffsets(which: i32): usize {
  const list = hasContexts ? byContext : hottestFirst;
  let count: u32 = 0;
  for (let i: u32 = 0; i < entryCount; i++) count += u32(isAmong(load<Entry>(list + 4 * i), which));
  writeNumber(count);
  for (let i: u32 = 0; i < entryCount; i++) {
    const entry = load<Entry>(list + 4 * i);
    if (!isAmong(entry, which)) continue;
    writeIdentity(entry);
    writeNumber(entry.byteOffset);
  }
  return endPart();
}

export function writeAllMetadata(withChecksums: bool, withAttributes: bool): usize {
  hasChecksums = withChecksums;
  hasAttributes = withAttributes;
  if (!hasChecksums && !hasAttributes) return 0;
  for (let i: u32 = 0; i < entryCount; i++) writeEntryMetadata(load<Entry>(hottestFirst + 4 * i));
  return endPart();
}

function writeEntryMetadata(entry: Entry): void {
  writeIdentity(entry);
  writeMetadata(rowAt(entry.row));
  // The rows are in the file's order: each inlinee is followed by its own.
  for (let index = entry.row + 1; index < rowCount && rowAt(index).parent >= entry.row; index++) {
    const row = rowAt(index);
    if (kindOf(row) !== INLINEE) continue;
    if (hasContexts) {
      if (row.checksum !== 0 || row.attributes !== 0) fail(METADATA_IN_CONTEXT, 0, nameOf(rowAt(entry.row)), 0);
      continue;
    }
    writeLocation(row);
    writeName(row);
    writeMetadata(row);
  }
}

function writeMetadata(row: Row): void {
  if (hasChecksums) writeNumber(row.checksum);
  if (hasAttributes) writeNumber(row.attributes);
  if (!hasContexts) writeNumber(row.link);
}
