import type { Cursor } from "@profkit/primitives";
import { DW_AT } from "./constants.js";
import { highestPc, isDiscarded, readPc, readUnsigned } from "./encoding.js";
import type { EntryReader } from "./entry-reader.js";
import { readStoredNumber } from "./forms.js";
import type { RangeIndex } from "./range-index.js";
import type { Unit } from "./unit.js";

type OnRange = (start: number, end: number) => void;

const DW_RLE = {
  end_of_list: 0,
  base_addressx: 1,
  startx_endx: 2,
  startx_length: 3,
  offset_pair: 4,
  base_address: 5,
  start_end: 6,
  start_length: 7,
} as const;

/** Adds the code that an entry covers to an index, leaving out what the linker discarded. */
export function indexRanges(entry: EntryReader, index: RangeIndex, value: number, hasCodeAtZero: boolean): void {
  const { addressSize } = entry.unit.header;
  forEachRange(entry, (start, end) => {
    if (!isDiscarded(start, addressSize, hasCodeAtZero)) index.add(start, end, value);
  });
}

function forEachRange(entry: EntryReader, onRange: OnRange): void {
  const { unit } = entry;
  const form = entry.find(DW_AT.ranges);
  if (form?.kind === "unsigned" || form?.kind === "listIndex") {
    const stored = readStoredNumber(entry.cursor, form);
    if (unit.header.version < 5) readRangePairs(unit, stored, onRange);
    else readRangeList(unit, form.kind === "listIndex" ? rangeListOffset(unit, stored) : stored, onRange);
    return;
  }
  const start = entry.pc(DW_AT.low_pc);
  if (start === undefined) return;
  const length = entry.number(DW_AT.high_pc);
  onRange(start, length === undefined ? (entry.pc(DW_AT.high_pc) ?? start) : start + length);
}

function readRangePairs(unit: Unit, offset: number, onRange: OnRange): void {
  const { linked } = unit;
  const { addressSize } = unit.header;
  const highest = highestPc(addressSize);
  const start = linked === unit ? offset : offset + linked.bases.splitRanges;
  let base = unit.basePc;
  const cursor = linked.list.sections("ranges").seek(start, "a range list");
  for (;;) {
    const first = readPc(cursor, addressSize);
    const second = readPc(cursor, addressSize);
    if (first === 0 && second === 0) break;
    if (first === highest) base = second;
    else if (!isDiscarded(base, addressSize, true)) onRange(base + first, base + second);
  }
  linked.list.countRead(cursor, cursor.position - start);
}

function rangeListOffset(unit: Unit, index: number): number {
  const { offsetSize } = unit.header;
  const base = unit.bases.rangeLists;
  const slot = unit.list.sections("rnglists").seek(base + index * offsetSize, "a range list's offset");
  return base + readUnsigned(slot, offsetSize);
}

function readRangeList(unit: Unit, offset: number, onRange: OnRange): void {
  const { addressSize } = unit.header;
  let base = unit.basePc;
  const cursor = unit.list.sections("rnglists").seek(offset, "a range list");
  for (let kind = cursor.u8(); kind !== DW_RLE.end_of_list; kind = cursor.u8()) {
    if (kind === DW_RLE.offset_pair) {
      const start = base + cursor.uleb();
      const end = base + cursor.uleb();
      if (!isDiscarded(base, addressSize, true)) onRange(start, end);
    } else if (kind === DW_RLE.base_addressx || kind === DW_RLE.base_address) {
      base = readListedPc(cursor, unit, kind);
    } else if (kind === DW_RLE.startx_length || kind === DW_RLE.start_length) {
      const start = readListedPc(cursor, unit, kind);
      onRange(start, start + cursor.uleb());
    } else if (kind === DW_RLE.startx_endx || kind === DW_RLE.start_end) {
      onRange(readListedPc(cursor, unit, kind), readListedPc(cursor, unit, kind));
    } else {
      throw cursor.error("malformed", `a range list has an entry of the unknown kind ${kind}`);
    }
  }
  unit.list.countRead(cursor, cursor.position - offset);
}

// The kinds below offset_pair hold indexes into `.debug_addr`, and those above it addresses.
function readListedPc(cursor: Cursor, unit: Unit, kind: number): number {
  return readPc(kind < DW_RLE.offset_pair ? unit.addressSlot(cursor.uleb()) : cursor, unit.header.addressSize);
}
