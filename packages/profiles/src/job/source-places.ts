import type { Binary } from "@profkit/binary";
import type { DwarfFunction, Locations } from "@profkit/dwarf";
import { canonicalName, nameHash } from "@profkit/llvm-support";
import { decodeName, withInput } from "@profkit/primitives";
import { type FinderOption, finderOf } from "./binaries.js";

/** A function of a build, with the places in it that have code. */
export interface PlacedFunction {
  readonly name: string;
  /** Each is the {@link placeKey} of a line, counted from the function's first, and a column. */
  readonly places: Set<number>;
}

/** How functions and places are told apart. */
export interface PlaceRules {
  readonly withColumns: boolean;
  /** Changes a name into the form that the profile has. */
  rename?(name: string): string;
}

// LLVM keeps 16 bits of each.
export function placeKey(lineOffset: number, column: number): number {
  return ((lineOffset & 0xffff) << 16) | (column & 0xffff);
}

/** The functions that have code in some binaries, inlined or not, by the hashes of their names. */
export function placedFunctions(
  binaries: readonly Binary[],
  rules: PlaceRules,
  options: FinderOption,
): Map<bigint, PlacedFunction> {
  const byGuid = new Map<bigint, PlacedFunction>();
  const placesOf = ({ name: stored }: DwarfFunction): Set<number> => {
    const canonical = canonicalName(decodeName(stored));
    const name = rules.rename?.(canonical) ?? canonical;
    const guid = nameHash(name);
    const known = byGuid.get(guid) ?? { name, places: new Set() };
    byGuid.set(guid, known);
    return known.places;
  };
  for (const binary of binaries) {
    const { path, dwarf } = finderOf(options).openDebugInfo(binary);
    withInput(path, () => {
      const { start, end } = dwarf.functionRanges();
      const locations = dwarf.locateRanges(Array.from(start, (_, row) => ({ start: start[row], end: end[row] })));
      addPlaces(locations, locations.functions.map(placesOf), rules.withColumns);
    });
  }
  return byGuid;
}

function addPlaces(locations: Locations, places: readonly Set<number>[], withColumns: boolean): void {
  const { scope, line, column, scopes, functions } = locations;
  const add = (within: number, atLine: number, atColumn: number): void => {
    if (within < 0) return;
    const row = scopes.function[within];
    places[row].add(placeKey(atLine - functions[row].declLine, withColumns ? atColumn : 0));
  };
  for (let row = 0; row < locations.length; row++) add(scope[row], line[row], column[row]);
  for (let row = 0; row < scopes.length; row++) add(scopes.parent[row], scopes.callLine[row], scopes.callColumn[row]);
}
