// The rows of one input. They are checked whole before any is added, so that a bad file adds nothing.
import { reallocateDirty } from "@profkit/primitives/kernel/heap";
import { KIND_BITS, ROW_BYTES } from "../src/rows/constants";
import { intern, nameAt } from "./names";

/** The first four fields tell a row from all others of its profile. */
@unmanaged
export class Row {
  parent: u32;
  nameAndKind: u32;
  line: u32;
  discriminator: u32;
  /** For a function or an inlinee, its total. */
  count: u64;
  checksum: u64;
  attributes: u32;
  /** What the current step needs: another row's number or, in a sum, that of the input which the row came from. */
  link: u32;
}

export let rows: usize = 0;
export let rowCount: u32 = 0;
let capacity: u32 = 0;
/** The HAS_ bits. */
export let traits: u32 = 0;

export function clearRows(): void {
  rows = 0;
  capacity = 0;
}

export function beginRows(): void {
  rowCount = 0;
  traits = 0;
  appendRow(0, 0, 0, 0, 0, 0);
}

export function rowIn(list: usize, index: u32): Row {
  return changetype<Row>(list + index * ROW_BYTES);
}

export function rowAt(index: u32): Row {
  return rowIn(rows, index);
}

export function kindOf(row: Row): i32 {
  return row.nameAndKind & ((1 << KIND_BITS) - 1);
}

export function nameOf(row: Row): u32 {
  return row.nameAndKind >> KIND_BITS;
}

export function noteTraits(bits: u32): void {
  traits |= bits;
}

/** The number of a function's name, whose traits count for the input. */
export function internUsed(start: usize, end: usize): u32 {
  const id = intern(start, end);
  traits |= nameAt(id).traits;
  return id;
}

export function reserveRows(count: u32): void {
  if (count <= capacity) return;
  rows = reallocateDirty(rows, capacity * ROW_BYTES, u64(count) * ROW_BYTES);
  capacity = count;
}

/** Returns the row's number. The rows may move. */
export function appendRow(kind: u32, parent: u32, name: u32, line: u32, discriminator: u32, count: u64): u32 {
  if (rowCount === capacity) reserveRows(capacity + min<u32>(max<u32>(capacity, 1024), 1 << 23));
  const row = rowAt(rowCount);
  row.parent = parent;
  row.nameAndKind = (name << KIND_BITS) | kind;
  row.line = line;
  row.discriminator = discriminator;
  row.count = count;
  row.checksum = 0;
  row.attributes = 0;
  row.link = 0;
  return rowCount++;
}

export function setMetadata(index: u32, checksum: u64, attributes: u32): void {
  rowAt(index).checksum = checksum;
  rowAt(index).attributes = attributes;
}
