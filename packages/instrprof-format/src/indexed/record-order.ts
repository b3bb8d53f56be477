import { halvesOf } from "@profkit/primitives";
import type { FunctionLayout, FunctionTable, ValueTable } from "../function-table.js";
import type { InstrProfile } from "../profile.js";
import { sortedRows } from "../sorting.js";
import { joinEqualRecords } from "../transform.js";
import { sameCell } from "../u64-column.js";
import type { WarningOptions } from "../warnings.js";

/**
 * The functions as a file must hold them, and their sorted rows. clang takes one record of a name and hash, and a
 * site's first values for its hottest. A merged profile is that way already, but one that was only read may not be.
 */
export function inWritingOrder(
  profile: InstrProfile,
  options: WarningOptions,
): { functions: FunctionTable; rows: Uint32Array } {
  const { layout, values } = profile.functions;
  const rows = sortedRows(layout);
  if (!hasRepeats(layout, rows) && isRanked(values)) return { functions: profile.functions, rows };
  const { functions } = joinEqualRecords(profile, options);
  return { functions, rows: sortedRows(functions.layout) };
}

function hasRepeats(layout: FunctionLayout, rows: Uint32Array): boolean {
  const names = halvesOf(layout.nameHashes);
  const hashes = halvesOf(layout.hashes);
  for (let i = 1; i < rows.length; i++) {
    if (sameCell(names, rows[i], names, rows[i - 1]) && sameCell(hashes, rows[i], hashes, rows[i - 1])) return true;
  }
  return false;
}

function isRanked({ entryStarts, entries }: ValueTable): boolean {
  for (let site = 0; site + 1 < entryStarts.length; site++) {
    for (let entry = entryStarts[site] + 1; entry < entryStarts[site + 1]; entry++) {
      if (entries[2 * entry + 1] > entries[2 * entry - 1]) return false;
    }
  }
  return true;
}

/**
 * Puts the records of one name into the order in which llvm-profdata 19 and later writes them: that of a small
 * open-addressed table of their hashes. Readers accept any order; this one makes our files equal LLVM's.
 */
export function inLlvmOrder(rows: Uint32Array, hashes: BigUint64Array): number[] {
  let slotCount = rows.length < 3 ? 4 : 64;
  while (4 * rows.length >= 3 * slotCount) slotCount *= 2;
  const slots = new Array<number | undefined>(slotCount);
  for (const row of rows) {
    const mixed = BigInt.asUintN(64, hashes[row] * 0xbf58476d1ce4e5b9n);
    let slot = Number((mixed ^ (mixed >> 31n)) % BigInt(slotCount));
    for (let step = 1; slots[slot] !== undefined; step++) slot = (slot + step) % slotCount;
    slots[slot] = row;
  }
  return slots.filter((row) => row !== undefined);
}
