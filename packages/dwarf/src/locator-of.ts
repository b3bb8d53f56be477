import { bulkForms, type Dwarf, type IndexedDwarf } from "./dwarf.js";
import type { DwarfFunction } from "./functions.js";
import { type DwarfFrame, type Locations, locationsOf, type SourceLocation } from "./locations.js";
import { SCOPE_CELLS } from "./protocol.js";

/** `locate` for any `framesAt`. One that does not come from `openDwarf` is asked once for each address. */
export function locatorOf(dwarf: Pick<Dwarf, "framesAt">): IndexedDwarf["locate"] {
  return bulkForms.get(dwarf.framesAt) ?? throughFramesAt(dwarf);
}

function throughFramesAt(dwarf: Pick<Dwarf, "framesAt">): IndexedDwarf["locate"] {
  const known = new Map<bigint, DwarfFrame[]>();
  const [functions, functionRow] = numbering<DwarfFunction>();
  const [files, fileRow] = numbering<string>();
  const nowhere = [fileRow(""), 0, 0, 0];
  const cellsOf = (place: SourceLocation | undefined): number[] =>
    place ? [fileRow(place.file), place.line, place.column, place.discriminator] : nowhere;

  return (addresses: BigUint64Array): Locations => {
    const [locations, scopes]: number[][] = [[], []];
    for (const address of addresses) {
      const frames = known.get(address) ?? dwarf.framesAt(address);
      known.set(address, frames);
      let scope = -1;
      for (let depth = frames.length - 1; depth >= 0; depth--) {
        scope =
          scopes.push(scope, functionRow(frames[depth].function), ...cellsOf(frames[depth + 1])) / SCOPE_CELLS - 1;
      }
      locations.push(scope, ...cellsOf(frames[0]), 0, 0);
    }
    return locationsOf(Uint32Array.from(locations), Uint32Array.from(scopes), functions, files);
  };
}

function numbering<Value>(): [values: Value[], rowOf: (value: Value) => number] {
  const values: Value[] = [];
  const rows = new Map<Value, number>();
  function rowOf(value: Value): number {
    if (!rows.has(value)) rows.set(value, values.push(value) - 1);
    return rows.get(value) as number;
  }
  return [values, rowOf];
}
