// Turns the addresses of annotated variables into offsets within the sections of counters and bitmaps.
import { allocate } from "@profkit/primitives/kernel/heap";
import { inSteps } from "@profkit/primitives/kernel/steps";
import { Vector } from "@profkit/primitives/kernel/vector";
import {
  AS_STRING,
  BITMAP_BITS,
  BITMAP_ROWS,
  COUNTER_COUNT,
  COUNTER_COUNTS,
  COUNTER_OFFSETS,
  COUNTERS,
  HASH,
  HASHES,
  INCOMPLETE,
  LIST_COUNT,
  NAME,
  NOWHERE,
  OUT_OF_RANGE,
  PLACED_ROWS,
  PRESENT,
  VALUES,
} from "../src/placement";
import { warn } from "./host";

const COMPLETE: u32 = (1 << (AS_STRING + NAME)) | (1 << HASH) | (1 << COUNTER_COUNT);
const IS_BITMAP: u32 = ((1 << AS_STRING) | 1) << BITMAP_BITS;

const lists = memory.data(LIST_COUNT * offsetof<Vector>());
/** An address and a length for each section. */
const sections = memory.data(32);
const cells = changetype<Vector>(memory.data(offsetof<Vector>()));
let rowBytes: usize = 0;
let highestAddress: u64 = 0;
/** A bit for each byte of the counters, set where a function's start. It is 0 if repeats are kept. */
let taken: usize = 0;

export function setSection(section: u32, address: u64, byteLength: u32): void {
  store<u64>(sections + 16 * section, address);
  store<u64>(sections + 16 * section, byteLength, 8);
}

export function begin(pointerSize: u32, withRepeats: bool): void {
  highestAddress = pointerSize === 8 ? u64.MAX_VALUE : u32.MAX_VALUE;
  if (!withRepeats) taken = allocate(load<u64>(sections + 16 * COUNTERS, 8) / 8 + 1);
}

/** Returns where the next unit's cells go. */
export function beginUnit(byteLength: usize): usize {
  cells.byteLength = listAt(PLACED_ROWS).byteLength = listAt(BITMAP_ROWS).byteLength = 0;
  return cells.extend(byteLength);
}

export function placeUnit(rowCount: u32, rowCells: u32): void {
  rowBytes = 4 * rowCells;
  inSteps(rowCount, (first: u32, end: u32): void => {
    for (let row = first; row < end; row++) place(row);
  });
}

export function offsetIn(section: u32, row: u32): f64 {
  const address = load<u64>(cells.start + rowBytes * row);
  // What the linker dropped has no address, the address 0, or one of the two highest.
  if (address === 0 || highestAddress - address < 2) return NOWHERE;
  const start = load<u64>(sections + 16 * section);
  if (address >= start && address - start < load<u64>(sections + 16 * section, 8)) return f64(address - start);
  warn(OUT_OF_RANGE, row);
  return NOWHERE;
}

export function listStart(list: u32): usize {
  return listAt(list).start;
}

export function listCells(list: u32): usize {
  return listAt(list).byteLength / 4;
}

function place(row: u32): void {
  const at = cells.start + rowBytes * row;
  const present = load<u32>(at + 4 * PRESENT);
  if (present & IS_BITMAP) {
    listAt(BITMAP_ROWS).push(row);
    return;
  }
  const offset = offsetIn(COUNTERS, row);
  if (offset === NOWHERE) return;
  if ((present & COMPLETE) !== COMPLETE) warn(INCOMPLETE, row);
  else if (taken === 0 || take(u32(offset))) addFunction(row, u32(offset), at + 4 * VALUES);
}

function addFunction(row: u32, offset: u32, values: usize): void {
  store<u64>(listAt(HASHES).extend(8), load<u64>(values + 8 * HASH));
  listAt(COUNTER_OFFSETS).push(offset);
  listAt(COUNTER_COUNTS).push(u32(min<u64>(load<u64>(values + 8 * COUNTER_COUNT), u32.MAX_VALUE)));
  listAt(PLACED_ROWS).push(row);
}

/** Returns false if the offset was taken already. */
function take(offset: u32): bool {
  const bits = load<u8>(taken + (offset >> 3));
  store<u8>(taken + (offset >> 3), bits | (1 << u8(offset & 7)));
  return (bits & (1 << u8(offset & 7))) === 0;
}

function listAt(list: u32): Vector {
  return changetype<Vector>(lists + list * offsetof<Vector>());
}
