// Turns addresses into rows of locations and of the scopes that they lie in. src/locations.ts names the cells.
import { U64Index } from "@profkit/primitives/kernel/u64-index";
import { Vector } from "@profkit/primitives/kernel/vector";
import { LOCATION_CELLS, SCOPE_CELLS } from "../src/protocol";
import { DW_AT } from "./constants";
import { ENTRY_BYTES, entryAt } from "./entry";
import { describeFunction, fileOf } from "./functions";
import { loadCodeUnit } from "./host";
import { lineHeaderOf } from "./line-header";
import { lineTableOf } from "./line-table";
import { RangeIndex } from "./range-index";
import { expected, nextRequest, request } from "./request";
import { inlinedScopesOf, Scope, Subprogram, subprogramsOf } from "./scopes";
import { Unit } from "./unit";

@unmanaged
class Location {
  scope: i32;
  file: u32;
  line: u32;
  column: u32;
  discriminator: u32;
  range: u32;
  offset: u32;
}

export const locationRows = changetype<Vector>(memory.data(offsetof<Vector>()));
export const scopeRows = changetype<Vector>(memory.data(offsetof<Vector>()));
const unlisted = changetype<Vector>(memory.data(offsetof<Vector>()));
const functionRows = changetype<U64Index>(memory.data(offsetof<U64Index>()));
const entry = entryAt(memory.data(ENTRY_BYTES));

let scopeCount: u32 = 0;
let lastUnitRow: u64 = 0;
let lastUnit: usize = 0;

export function forgetLocations(): void {
  locationRows.forget();
  scopeRows.forget();
  unlisted.forget();
  expected.forget();
  functionRows.forget();
  lastUnitRow = 0;
}

/** Numbers scopes from 0 again. */
export function startRequest(): void {
  nextRequest();
  scopeCount = 0;
  locationRows.byteLength = scopeRows.byteLength = 0;
}

/** Adds a row for an address, and returns the next address whose row may differ. A unit's value is its row plus 1. */
export function locate(units: RangeIndex, pc: u64, withLines: bool, range: u32, offset: u32): u64 {
  const location = changetype<Location>(locationRows.extend(4 * LOCATION_CELLS));
  location.scope = -1;
  location.file = location.line = location.column = location.discriminator = 0;
  location.range = range;
  location.offset = offset;
  const unitRow = units.find(pc);
  if (unitRow === 0) return units.sameUntil;
  if (unitRow !== lastUnitRow) lastUnit = loadCodeUnit(u32(unitRow - 1));
  lastUnitRow = unitRow;
  const unit = changetype<Unit>(lastUnit);
  const subprograms = subprogramsOf(unit);
  const subprogram = usize(subprograms.find(pc));
  const until = min(units.sameUntil, subprograms.sameUntil);
  if (subprogram === 0) return until;
  const inlined = inlinedScopesOf(unit, changetype<Subprogram>(subprogram));
  const innermost = usize(inlined.find(pc));
  location.scope = listScopes(unit, changetype<Scope>(innermost === 0 ? subprogram : innermost));
  return min(min(until, inlined.sameUntil), withLines ? fillLine(location, unit, pc) : u64.MAX_VALUE);
}

function fillLine(location: Location, unit: Unit, pc: u64): u64 {
  const header = lineHeaderOf(unit);
  if (!header) return u64.MAX_VALUE;
  const table = lineTableOf(header);
  const row = table.locate(pc);
  if (row) {
    location.file = header.fileRow(row.file);
    location.line = row.line;
    location.column = row.column;
    location.discriminator = row.discriminator;
  }
  return table.sameUntil;
}

/** Gives a row to a scope and to those around it, outermost first. */
function listScopes(unit: Unit, innermost: Scope): u32 {
  unlisted.byteLength = 0;
  for (let scope: Scope | null = innermost; scope && scope.request !== request; scope = scope.inlinedInto) {
    unlisted.push(changetype<u32>(scope));
  }
  for (let at = unlisted.byteLength; at > 0; at -= 4) listScope(unit, load<Scope>(unlisted.start + at - 4));
  return innermost.row;
}

function listScope(unit: Unit, scope: Scope): void {
  const parent = scope.inlinedInto;
  entry.moveTo(unit, scope.entry);
  const owner = functionOf(parent !== null);
  const row = scopeRows.extend(4 * SCOPE_CELLS);
  store<i32>(row, parent ? parent.row : -1);
  store<u32>(row, owner, 4);
  store<u32>(row, fileOf(entry, DW_AT.call_file), 8);
  store<u32>(row, u32(entry.constantOr(DW_AT.call_line, 0)), 12);
  store<u32>(row, u32(entry.constantOr(DW_AT.call_column, 0)), 16);
  store<u32>(row, u32(entry.constantOr(DW_AT.GNU_discriminator, 0)), 20);
  scope.request = request;
  scope.row = scopeCount++;
}

// An inlined copy has no name of its own, but GCC gives one to a clone that is not inlined.
function functionOf(isInlined: bool): u32 {
  const unit = entry.unit;
  const hasOrigin = isInlined && entry.reference(DW_AT.abstract_origin);
  const offset = hasOrigin ? entry.value : unit.offset + u64(entry.at - unit.bytes.start);
  const key = offset ^ (u64(unit.id) << 40);
  const known = functionRows.get(key);
  return known >= 0 ? known : functionRows.add(key, describeFunction(entry));
}
