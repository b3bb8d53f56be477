import { fail } from "@profkit/primitives/kernel/host";
import { NO_CONSTANT, RANGES, RNGLISTS, UNKNOWN_RANGE_KIND } from "../src/protocol";
import { DW_AT } from "./constants";
import { ENTRY_BYTES, Entry, entryAt } from "./entry";
import { Kind, kindOf, NO_FORM, readStored } from "./forms";
import { addRange } from "./range-index";
import { READER_BYTES, readerAt } from "./reader";
import { Unit } from "./unit";

enum DW_RLE {
  end_of_list,
  base_addressx,
  startx_endx,
  startx_length,
  offset_pair,
  base_address,
  start_end,
  start_length,
}

const list = readerAt(memory.data(READER_BYTES));
const root = entryAt(memory.data(ENTRY_BYTES));

/** Adds the code that an entry covers to the pending ranges, leaving out what the linker discarded. */
export function addRangesOf(entry: Entry, value: u64): void {
  const unit = entry.unit;
  const abbreviation = entry.abbreviation;
  if (abbreviation.indexedPcAt !== 0) {
    const place = abbreviation.indexedPcAt - 1;
    entry.position = entry.values;
    inline.always(entry.skip(place));
    const start = unit.addressAt(inline.always(entry.uleb()));
    addKept(unit, start, start + inline.always(entry.unsigned(4)), value);
    return;
  }
  const form = abbreviation.ranges === 0 ? NO_FORM : entry.standOn(abbreviation.ranges);
  if (kindOf(form) === Kind.Unsigned || kindOf(form) === Kind.ListIndex) {
    const stored = readStored(entry, form);
    if (unit.version < 5) readRangePairs(unit, stored, value);
    else readRangeList(unit, kindOf(form) === Kind.ListIndex ? rangeListOffset(unit, stored) : stored, value);
  } else if (entry.readAddress(entry.standOn(abbreviation.lowPc))) {
    const start = entry.value;
    const end = entry.standOn(abbreviation.highPc);
    if (entry.readConstant(end) !== NO_CONSTANT) addKept(unit, start, start + entry.value, value);
    else if (entry.readAddress(end)) addKept(unit, start, entry.value, value);
  }
}

function addKept(unit: Unit, start: u64, end: u64, value: u64): void {
  if (!unit.isDiscarded(start)) addRange(start, end, value);
}

// A base of 0 is that of a unit with several sections, whose lists then hold whole addresses.
function addFromBase(unit: Unit, base: u64, start: u64, end: u64, value: u64): void {
  if (base === 0 || !unit.isDiscarded(base)) addKept(unit, base + start, base + end, value);
}

function basePcOf(unit: Unit): u64 {
  if (!unit.hasBasePc) unit.basePc = root.moveToRoot(unit.linked).address(DW_AT.low_pc) ? root.value : 0;
  unit.hasBasePc = true;
  return unit.basePc;
}

function readRangePairs(unit: Unit, offset: u64, value: u64): void {
  let base = basePcOf(unit);
  const section = unit.linked.section(RANGES);
  const start = list.open(section, unit.linked === unit ? offset : offset + unit.linked.splitRangesBase).position;
  while (true) {
    const first = list.unsigned(unit.addressSize);
    const second = list.unsigned(unit.addressSize);
    if (first === 0 && second === 0) break;
    if (first === unit.highestPc) base = second;
    else addFromBase(unit, base, first, second, value);
  }
  section.countRead(list.position - start);
}

function rangeListOffset(unit: Unit, index: u64): u64 {
  return unit.rangeListsBase + unit.tableCell(RNGLISTS, unit.rangeListsBase, index, unit.offsetSize);
}

function readRangeList(unit: Unit, offset: u64, value: u64): void {
  let base = basePcOf(unit);
  const section = unit.section(RNGLISTS);
  const first = list.open(section, offset).position;
  for (let kind = list.byte(); kind !== DW_RLE.end_of_list; kind = list.byte()) {
    if (kind === DW_RLE.offset_pair) {
      const start = list.uleb();
      addFromBase(unit, base, start, list.uleb(), value);
    } else if (kind === DW_RLE.base_addressx || kind === DW_RLE.base_address) {
      base = readListedPc(unit, kind);
      // An address in `.debug_addr` is always that of some code, so there a 0 is the linker's.
      if (kind === DW_RLE.base_addressx && unit.isDiscarded(base)) base = unit.highestPc;
    } else if (kind === DW_RLE.startx_length || kind === DW_RLE.start_length) {
      const start = readListedPc(unit, kind);
      addKept(unit, start, start + list.uleb(), value);
    } else if (kind === DW_RLE.startx_endx || kind === DW_RLE.start_end) {
      const start = readListedPc(unit, kind);
      addKept(unit, start, readListedPc(unit, kind), value);
    } else {
      fail(UNKNOWN_RANGE_KIND, list.position, kind, 0);
    }
  }
  section.countRead(list.position - first);
}

// The kinds below offset_pair hold indexes into `.debug_addr`, and those above it addresses.
function readListedPc(unit: Unit, kind: u32): u64 {
  return kind < u32(DW_RLE.offset_pair) ? unit.addressAt(list.uleb()) : list.unsigned(unit.addressSize);
}
