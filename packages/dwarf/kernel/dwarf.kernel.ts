// The kernel's calls. Pieces, units and indexes are passed by address, and an entry by its unit and section offset.
import { allocate } from "@profkit/primitives/kernel/heap";
import { Vector } from "@profkit/primitives/kernel/vector";
import { ABBREV, ANSWER_BYTES, STR_OFFSETS } from "../src/protocol";
import { AbbreviationTable, readAbbreviations } from "./abbreviations";
import { listAnnotatedVariables, variableRows } from "./annotations";
import { DW_AT, DW_TAG } from "./constants";
import { ENTRY_BYTES, Entry, entryAt } from "./entry";
import { encodingOf, Kind, kindOf, readBlockLength, sizeOf } from "./forms";
import { describeFunction, fileOf, holder, symbolNameOf } from "./functions";
import { readLineHeader } from "./line-header";
import { forgetLocations, locate, locationRows, scopeRows } from "./locations";
import { indexOf, pendingRanges, RANGE_BYTES, Range, RangeIndex } from "./range-index";
import { addRangesOf } from "./ranges";
import { Piece } from "./reader";
import { byDepth, listSubprograms, Scope } from "./scopes";
import { Unit } from "./unit";

export { startRequest } from "./locations";
export { expectAddresses } from "./request";

const answer = memory.data(ANSWER_BYTES, 8);
const entry = entryAt(memory.data(ENTRY_BYTES));
// A unit can be opened while `entry` is in use.
const root = entryAt(memory.data(ENTRY_BYTES));

export function answers(): usize {
  return answer;
}

/** Call this once all memory has been released. */
export function forget(): void {
  pendingRanges.forget();
  byDepth.forget();
  variableRows.forget();
  forgetLocations();
}

export function openPiece(start: usize, byteLength: usize, littleEndian: bool): usize {
  const piece = changetype<Piece>(allocate(offsetof<Piece>()));
  piece.start = start;
  piece.end = start + byteLength;
  piece.littleEndian = littleEndian;
  return changetype<usize>(piece);
}

/** `skeleton` is 0 unless the unit is a split one. `readRoot` completes it. */
export function openUnit(
  id: u32,
  bytes: usize,
  offset: f64,
  rootPosition: u32,
  version: u32,
  addressSize: u32,
  offsetSize: u32,
  hasCodeAtZero: bool,
  skeleton: usize,
): usize {
  const unit = changetype<Unit>(allocate(offsetof<Unit>()));
  unit.id = id;
  unit.bytes = changetype<Piece>(bytes);
  unit.offset = u64(offset);
  unit.root = unit.bytes.start + rootPosition;
  unit.version = version;
  unit.addressSize = addressSize;
  unit.offsetSize = offsetSize;
  unit.encoding = encodingOf(version, addressSize, offsetSize);
  unit.hasCodeAtZero = hasCodeAtZero;
  unit.linked = skeleton === 0 ? unit : changetype<Unit>(skeleton);
  unit.sections = allocate(4 * (STR_OFFSETS + 1));
  return changetype<usize>(unit);
}

export function openAbbreviations(address: usize, offset: f64): usize {
  const unit = changetype<Unit>(address);
  return changetype<usize>(readAbbreviations(unit.section(ABBREV), u64(offset), unit.encoding));
}

export function readRoot(address: usize, abbreviations: usize): void {
  const unit = changetype<Unit>(address);
  unit.abbreviations = changetype<AbbreviationTable>(abbreviations);
  root.moveToRoot(unit);
  // A split unit states no bases: its tables start after their headers, which DWARF 4 does not have.
  const lengthSize = unit.offsetSize === 8 ? 12 : 4;
  unit.stringOffsetsBase = root.constantOr(DW_AT.str_offsets_base, unit.version >= 5 ? lengthSize + 4 : 0);
  unit.addressesBase = root.constantOr(DW_AT.addr_base, root.constantOr(DW_AT.GNU_addr_base, 0));
  unit.rangeListsBase = root.constantOr(DW_AT.rnglists_base, lengthSize + 8);
  unit.splitRangesBase = root.constantOr(DW_AT.GNU_ranges_base, 0);
}

export function openLineHeader(unit: usize, bytes: usize, version: u32, offsetSize: u32): usize {
  return changetype<usize>(readLineHeader(changetype<Unit>(unit), changetype<Piece>(bytes), version, offsetSize));
}

// These three answer with the entry that they came to: its position in its unit, its tag, the change of depth, and
// whether it has children.

export function enterRoot(unit: usize): void {
  answerEntry(entry.moveToRoot(changetype<Unit>(unit)));
}

export function enterOffset(unit: usize, offset: f64): void {
  answerEntry(entry.moveToOffset(changetype<Unit>(unit), offset >= 0 ? u64(offset) : u64.MAX_VALUE));
}

export function enterNext(unit: usize, position: u32): void {
  standOn(unit, position).next();
  answerEntry(entry);
}

/** Returns the holder's unit's id, or -1, and answers with the holder. */
export function enterHolder(unit: usize, position: u32, attribute: u32): i32 {
  if (!holder.moveToHolder(standOn(unit, position), attribute)) return -1;
  answerEntry(holder);
  return holder.unit.id;
}

export function hasAttribute(unit: usize, position: u32, attribute: u32): bool {
  return kindOf(standOn(unit, position).find(attribute)) !== Kind.Absent;
}

/** Answers with 64 bits, and returns their kind. */
export function readConstant(unit: usize, position: u32, attribute: u32): u32 {
  const kind = standOn(unit, position).constant(attribute);
  store<u64>(answer, entry.value);
  return kind;
}

/** Answers with 64 bits. */
export function readAddress(unit: usize, position: u32, attribute: u32): bool {
  const isFound = standOn(unit, position).address(attribute);
  store<u64>(answer, entry.value);
  return isFound;
}

/** Answers with the block's position in its unit and its size. */
export function readBlock(unit: usize, position: u32, attribute: u32): bool {
  const form = standOn(unit, position).find(attribute);
  if (kindOf(form) !== Kind.Block) return false;
  const start = entry.skip(readBlockLength(entry, sizeOf(form)));
  store<u32>(answer, start - entry.unit.bytes.start);
  store<u32>(answer, entry.position - start, 4);
  return true;
}

export function readString(unit: usize, position: u32, attribute: u32): f64 {
  return standOn(unit, position).text(attribute);
}

/** Answers with the id of the unit that holds the name. */
export function readSymbolName(unit: usize, position: u32): f64 {
  const name = symbolNameOf(standOn(unit, position));
  store<u32>(answer, holder.unit.id);
  return name;
}

export function readFile(unit: usize, position: u32, attribute: u32): u32 {
  return fileOf(standOn(unit, position), attribute);
}

/** Hands the host every function that a unit defines. */
export function describeFunctions(unit: usize): void {
  for (entry.moveToRoot(changetype<Unit>(unit)); entry.exists; entry.nextOf(DW_TAG.subprogram, false, i32.MIN_VALUE)) {
    if (entry.tag === DW_TAG.subprogram && entry.constantOr(DW_AT.declaration, 0) === 0) describeFunction(entry);
  }
}

// The rest return rows, by the address of a `Vector` that is emptied before its next use.

export function unitRanges(unit: usize, value: u32): usize {
  pendingRanges.byteLength = 0;
  addRangesOf(entry.moveToRoot(changetype<Unit>(unit)), value);
  return changetype<usize>(pendingRanges);
}

/** A range's value is the position of its function's entry. */
export function subprogramRanges(address: usize): usize {
  const unit = changetype<Unit>(address);
  listSubprograms(unit);
  for (let at: usize = 0; at < pendingRanges.byteLength; at += RANGE_BYTES) {
    const range = changetype<Range>(pendingRanges.start + at);
    range.value = changetype<Scope>(usize(range.value)).entry - unit.bytes.start;
  }
  return changetype<usize>(pendingRanges);
}

export function annotatedVariables(unit: usize, keyCount: u32): usize {
  listAnnotatedVariables(changetype<Unit>(unit), keyCount);
  return changetype<usize>(variableRows);
}

export function openIndex(ranges: usize, byteLength: u32): usize {
  return changetype<usize>(indexOf(ranges, byteLength / RANGE_BYTES));
}

export function locateAddress(units: usize, pc: u64): void {
  locate(changetype<RangeIndex>(units), pc, true, 0, 0);
}

export function locateRange(units: usize, start: u64, end: u64, withLines: bool, range: u32): void {
  for (let pc = start; pc < end; ) pc = locate(changetype<RangeIndex>(units), pc, withLines, range, u32(pc - start));
}

/** The rows since the last `clearRows`. */
export function locations(): usize {
  return changetype<usize>(locationRows);
}

export function scopes(): usize {
  return changetype<usize>(scopeRows);
}

export function clearRows(vector: usize): void {
  changetype<Vector>(vector).byteLength = 0;
}

function standOn(address: usize, position: u32): Entry {
  const unit = changetype<Unit>(address);
  return entry.moveTo(unit, unit.bytes.start + position);
}

function answerEntry(found: Entry): void {
  store<u32>(answer, found.at - found.unit.bytes.start);
  store<u32>(answer, found.tag, 4);
  store<i32>(answer, found.depth, 8);
  store<u32>(answer, found.abbreviation.hasChildren, 12);
}
