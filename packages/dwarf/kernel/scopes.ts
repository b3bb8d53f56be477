import { allocate } from "@profkit/primitives/kernel/heap";
import { Vector } from "@profkit/primitives/kernel/vector";
import { DW_TAG } from "./constants";
import { ENTRY_BYTES, entryAt } from "./entry";
import { indexPendingRanges, pendingRanges, RangeIndex } from "./range-index";
import { addRangesOf } from "./ranges";
import { Unit } from "./unit";

/** A function's own code, or an inlined copy of another within it. */
@unmanaged
export class Scope {
  entry: usize;
  inlinedInto: Scope | null;
  /** Of a function's own scope, once it is read: the innermost inlined scope at each address. */
  inlined: RangeIndex | null;
  /** The host's row for its function, plus 1, once it has one. */
  function: u32;
  /** Its row among the results of the request with that number. */
  request: u32;
  row: u32;
}

const entry = entryAt(memory.data(ENTRY_BYTES));

/** While entries are walked: an address for each depth. */
export const byDepth = changetype<Vector>(memory.data(16));

export function setAtDepth(depth: i32, address: usize): void {
  if (depth < 0) return;
  while (byDepth.byteLength <= usize(depth) * 4) byDepth.push(0);
  store<usize>(byDepth.start + 4 * depth, address);
}

export function getAtDepth(depth: i32): usize {
  return depth >= 0 && usize(depth) * 4 < byDepth.byteLength ? load<usize>(byDepth.start + 4 * depth) : 0;
}

/** Leaves the code of a unit's functions in the pending ranges, each with its `Scope`. */
export function listSubprograms(unit: Unit): void {
  pendingRanges.byteLength = 0;
  let scope = newScope(0, null);
  for (entry.moveToRoot(unit); entry.exists; entry.nextOf(DW_TAG.subprogram, false, i32.MIN_VALUE)) {
    if (entry.tag !== DW_TAG.subprogram) continue;
    const before = pendingRanges.byteLength;
    scope.entry = entry.at;
    addRangesOf(entry, changetype<usize>(scope));
    if (pendingRanges.byteLength > before) scope = newScope(0, null);
  }
}

export function subprogramsOf(unit: Unit): RangeIndex {
  if (unit.subprograms === 0) {
    listSubprograms(unit);
    unit.subprograms = changetype<usize>(indexPendingRanges());
  }
  return changetype<RangeIndex>(unit.subprograms);
}

// An inner scope comes after the outer one, and so wins in the index. A nested function has an index of its own.
export function inlinedScopesOf(unit: Unit, subprogram: Scope): RangeIndex {
  const known = subprogram.inlined;
  if (known) return known;
  pendingRanges.byteLength = 0;
  setAtDepth(1, changetype<usize>(subprogram));
  for (entry.moveTo(unit, subprogram.entry); entry.nextOf(DW_TAG.inlined_subroutine, true, 0) && entry.depth > 0; ) {
    let scope: usize = entry.tag === DW_TAG.subprogram ? 0 : getAtDepth(entry.depth);
    if (scope !== 0 && entry.tag === DW_TAG.inlined_subroutine) {
      scope = changetype<usize>(newScope(entry.at, changetype<Scope>(scope)));
      addRangesOf(entry, scope);
    }
    if (entry.abbreviation.hasChildren) setAtDepth(entry.depth + 1, scope);
  }
  const index = indexPendingRanges();
  subprogram.inlined = index;
  return index;
}

function newScope(at: usize, inlinedInto: Scope | null): Scope {
  const scope = changetype<Scope>(allocate(offsetof<Scope>()));
  scope.entry = at;
  scope.inlinedInto = inlinedInto;
  return scope;
}
