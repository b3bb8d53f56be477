import type { Cursor } from "@profkit/primitives";
import { replacing, type SectionName, type Sections } from "./sections.js";

// DW_SECT_* values. In the GNU format of DWARF 4, column 8 holds macros, but its units never ask for range lists.
const COLUMN_IDS: { readonly [name in SectionName]?: number } = { info: 1, abbrev: 3, str_offsets: 6, rnglists: 8 };
const GNU_VERSION = 2;
const STANDARD_VERSION = 5;

/** Reads the `.debug_cu_index` of a `.dwp`. The result gives one unit's part of each section, by the unit's id. */
export function readPackageIndex(index: Cursor, whole: Sections): (dwoId: bigint) => Sections | undefined {
  // The GNU format's version has four bytes; the standard's has two, and two of padding.
  if (index.u32() !== GNU_VERSION && index.seek(0).u16() !== STANDARD_VERSION) {
    throw index.seek(0).error("unsupported-version", "the package index is of neither version 2 nor version 5");
  }
  const columnCount = index.seek(4).u32();
  const unitCount = index.u32();
  const slotCount = index.u32();
  const ids = index.child(8 * slotCount, "the package's unit ids");
  const rows = new Map<bigint, number>();
  while (!ids.atEnd) {
    const [id, row] = [ids.u64(), index.u32()];
    if (row !== 0) rows.set(id, row - 1);
  }
  index.need(4 * columnCount, "the package's columns");
  const columns = Array.from({ length: columnCount }, () => index.u32());
  const offsets = index.child(4 * columnCount * unitCount, "the package's offsets");
  const sizes = index.child(4 * columnCount * unitCount, "the package's sizes");

  function partOf(row: number, name: SectionName): Cursor | undefined {
    const column = columns.indexOf(COLUMN_IDS[name] ?? -1);
    if (column < 0) return undefined;
    const cell = 4 * (row * columnCount + column);
    return whole(name).seek(offsets.seek(cell).u32(), "a unit's part").child(sizes.seek(cell).u32(), "a unit's part");
  }

  return (dwoId: bigint): Sections | undefined => {
    const row = rows.get(dwoId);
    return row === undefined ? undefined : replacing(whole, (name) => partOf(row, name));
  };
}
