// The lines that `llvm-profdata show` prints for a function.
import { Table } from "./table";
import { Vector } from "./vector";

const PIECE_BYTES: usize = 1 << 16;
const digits = memory.data(48);

let out = changetype<Vector>(0);
let table = changetype<Table>(0);
let isIr = false;

export function beginListing(output: Vector, source: Table, ir: bool): void {
  out = output;
  table = source;
  isIr = ir;
}

/**
 * Lists `rows` from number `next` on, until a piece is full or a name is not plain ASCII. The table begins with row
 * `firstRow`. Returns the number of the first that is left.
 */
export function listPlainRows(rows: Vector, next: usize, firstRow: usize, withCounts: bool): usize {
  for (; next < rows.length32 && out.byteLength < PIECE_BYTES; next++) {
    const row = rows.get32(next) - firstRow;
    if (!isPlain(table.nameAt(row), table.nameLength(row))) break;
    text("  ");
    out.append(table.nameAt(row), table.nameLength(row));
    if (listHead(row) && withCounts) listCounts(row);
  }
  return next;
}

/** What follows a name. Returns false for a mark of hot or warm, of which no more is shown. */
export function listHead(row: usize): bool {
  const first = load<u64>(table.countersAt(row));
  text(":\n    Hash: 0x");
  hex(table.hashes.get64(row));
  text("\n    Counters: ");
  decimal(table.counterCounts.get32(row));
  if (first >= u64.MAX_VALUE - 1) {
    text(first === u64.MAX_VALUE ? "    <PseudoHot>\n" : "    <PseudoWarm>\n");
    return false;
  }
  if (!isIr) {
    text("\n    Function count: ");
    decimal(first);
  }
  text("\n");
  return true;
}

export function listCounts(row: usize): void {
  const first: usize = isIr ? 0 : 1;
  text("    Block counts: [");
  for (let i = first; i < table.counterCounts.get32(row); i++) {
    if (i > first) text(", ");
    decimal(load<u64>(table.countersAt(row) + 8 * i));
  }
  text("]\n");
}

function isPlain(name: usize, byteLength: usize): bool {
  for (let at: usize = 0; at < byteLength; at += 16) {
    // Adding 1 takes DEL and all above it below 0.
    const odd = i8x16.bitmask(i8x16.le_s(i8x16.add(v128.load(name + at), i8x16.splat(1)), i8x16.splat(0x20)));
    if (odd !== 0 && at + usize(ctz(odd)) < byteLength) return false;
  }
  return true;
}

// A literal is constant UTF-16, of which this keeps the low bytes.
function text(literal: string): void {
  const length = usize(literal.length);
  const at = out.extend(u64(length) + 8);
  out.byteLength -= 8;
  for (let i: usize = 0; i < length; i += 8) {
    const units = v128.load(changetype<usize>(literal) + 2 * i);
    v128.store64_lane(at + i, i8x16.narrow_i16x8_u(units, units), 0);
  }
}

function hex(value: u64): void {
  const at = out.extend(16);
  for (let i: usize = 0; i < 16; i++) {
    const digit = u32(value >> (60 - 4 * u64(i))) & 15;
    store<u8>(at + i, digit + (digit < 10 ? 0x30 : 0x57));
  }
}

function decimal(value: u64): void {
  const end = digits + 24;
  let at = end;
  do {
    store<u8>(--at, 0x30 + u32(value % 10));
    value /= 10;
  } while (value > 0);
  out.append(at, end - at);
}
