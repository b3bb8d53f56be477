import { allocate, allocateDirty } from "@profkit/primitives/kernel/heap";
import { Vector } from "@profkit/primitives/kernel/vector";
import { DW_TAG } from "./constants";
import { ENTRY_BYTES, entryAt } from "./entry";
import { indexPendingRanges, pendingRanges, RangeIndex } from "./range-index";
import { addRangesOf } from "./ranges";
import { expected, keepExpectedRanges, request } from "./request";
import { Unit } from "./unit";

/** A function's own code, or an inlined copy of another within it. */
@unmanaged
export class Scope {
  entry: usize;
  inlinedInto: Scope | null;
  /** Its row among the results of the request with that number. */
  request: u32;
  row: u32;
}

@unmanaged
export class Subprogram extends Scope {
  /** Once it is read: the innermost inlined scope at each address. */
  inlined: RangeIndex | null;
  /** The request whose addresses are all that `inlined` serves, or 0 if it serves any. */
  onlyFor: u32;
}

const entry = entryAt(memory.data(ENTRY_BYTES));

/** While entries are walked: an address for each depth. */
export const byDepth = changetype<Vector>(memory.data(offsetof<Vector>()));

export function setAtDepth(depth: i32, address: usize): void {
  if (depth < 0) return;
  while (byDepth.byteLength <= usize(depth) * 4) byDepth.push(0);
  store<usize>(byDepth.start + 4 * depth, address);
}

export function getAtDepth(depth: i32): usize {
  return depth >= 0 && usize(depth) * 4 < byDepth.byteLength ? load<usize>(byDepth.start + 4 * depth) : 0;
}

/** Leaves the code of a unit's functions in the pending ranges, each with its `Subprogram`. */
export function listSubprograms(unit: Unit): void {
  pendingRanges.byteLength = 0;
  let scope = newSubprogram();
  for (entry.moveToRoot(unit); entry.exists; entry.nextOf(DW_TAG.subprogram, false, i32.MIN_VALUE)) {
    if (entry.tag !== DW_TAG.subprogram) continue;
    const before = pendingRanges.byteLength;
    scope.entry = entry.at;
    addRangesOf(entry, changetype<usize>(scope));
    if (pendingRanges.byteLength > before) scope = newSubprogram();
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
export function inlinedScopesOf(unit: Unit, subprogram: Subprogram): RangeIndex {
  const known = subprogram.inlined;
  if (known && (subprogram.onlyFor === 0 || subprogram.onlyFor === request)) return known;
  // Most functions are asked about in one request only.
  const isPartial = !known && expected.byteLength > 0;
  pendingRanges.byteLength = 0;
  setAtDepth(1, changetype<usize>(subprogram));
  for (entry.moveTo(unit, subprogram.entry); entry.nextOf(DW_TAG.inlined_subroutine, true, 0) && entry.depth > 0; ) {
    let scope: usize = entry.tag === DW_TAG.subprogram ? 0 : getAtDepth(entry.depth);
    if (scope !== 0 && entry.tag === DW_TAG.inlined_subroutine) {
      scope = changetype<usize>(newScope(entry.at, changetype<Scope>(scope)));
      const before = pendingRanges.byteLength;
      addRangesOf(entry, scope);
      if (isPartial) keepExpectedRanges(before);
    }
    if (entry.abbreviation.hasChildren) setAtDepth(entry.depth + 1, scope);
  }
  const index = indexPendingRanges();
  subprogram.inlined = index;
  subprogram.onlyFor = isPartial ? request : 0;
  return index;
}

function newSubprogram(): Subprogram {
  return changetype<Subprogram>(allocate(offsetof<Subprogram>()));
}

function newScope(at: usize, inlinedInto: Scope): Scope {
  const scope = changetype<Scope>(allocateDirty(offsetof<Scope>()));
  scope.entry = at;
  scope.inlinedInto = inlinedInto;
  scope.request = 0;
  return scope;
}
