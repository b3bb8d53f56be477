import { partitionPoint } from "@profkit/primitives";
import type { Sections } from "./sections.js";
import { readUnitHeaders, type UnitHeader } from "./unit-header.js";

/** One unit, and where it lies. */
export interface Unit {
  readonly header: UnitHeader;
  readonly sections: Sections;
  /** The units of its `.debug_info` section, which can refer to each other's entries. */
  readonly siblings: readonly Unit[];
  /** For a split unit, the unit in the binary that it completes. */
  readonly skeleton: Unit | undefined;
}

export function listUnits(sections: Sections, skeleton?: Unit): readonly Unit[] {
  const siblings: Unit[] = [];
  for (const header of readUnitHeaders(sections)) siblings.push({ header, sections, siblings, skeleton });
  return siblings;
}

/** The last of a unit's siblings that starts at or before an offset. */
export function siblingAt(unit: Unit, offset: number): Unit {
  const { siblings } = unit;
  return siblings[partitionPoint(siblings.length, (row) => siblings[row].header.offset <= offset) - 1] ?? unit;
}
