// Lists the annotated variables of functions. src/annotated-variables.ts names the cells.
import { Vector } from "@profkit/primitives/kernel/vector";
import { NO_CONSTANT, VARIABLE_CELLS } from "../src/protocol";
import { DW_AT, DW_TAG } from "./constants";
import { ENTRY_BYTES, entryAt } from "./entry";
import { findKey } from "./host";
import { getAtDepth, setAtDepth } from "./scopes";
import { Unit } from "./unit";

const RECENT_KEYS: u32 = 256;
const RECENT_KEY_BYTES: u32 = 16;

export const variableRows = changetype<Vector>(memory.data(offsetof<Vector>()));
const entry = entryAt(memory.data(ENTRY_BYTES));
const recentKeys = memory.data(RECENT_KEYS * RECENT_KEY_BYTES);

export function listAnnotatedVariables(unit: Unit, keyCount: u32): void {
  variableRows.byteLength = 0;
  memory.fill(recentKeys, 0, RECENT_KEYS * RECENT_KEY_BYTES);
  setAtDepth(0, 0);
  entry.moveToRoot(unit);
  while (moveToCandidate()) readVariable(4 * VARIABLE_CELLS + 8 * keyCount);
}

/** Looks, from the current entry on, for a function's variable that has children. */
function moveToCandidate(): bool {
  for (; entry.exists; entry.nextOf(DW_TAG.subprogram, true, i32.MIN_VALUE)) {
    if (!entry.abbreviation.hasChildren) continue;
    setAtDepth(entry.depth + 1, entry.tag === DW_TAG.subprogram ? entry.at : 0);
    if (entry.tag === DW_TAG.variable && getAtDepth(entry.depth) !== 0) return true;
  }
  return false;
}

/** Stops on the entry after the variable's children. */
function readVariable(rowBytes: usize): void {
  const depth = entry.depth;
  const row = variableRows.extend(rowBytes);
  store<u64>(row, entry.address(DW_AT.location) ? entry.value : 0);
  store<u32>(row, getAtDepth(depth) - entry.unit.bytes.start, 8);
  let present: u32 = 0;
  while (entry.next() && entry.depth > depth) {
    const key = entry.tag === DW_TAG.LLVM_annotation ? keyOf(entry.text(DW_AT.name)) : -1;
    if (key >= 0) present = (present & ~(0x10001 << key)) | (readValue(row + 4 * VARIABLE_CELLS + 8 * key) << key);
  }
  store<u32>(row, present, 12);
  if (present === 0) variableRows.byteLength -= rowBytes;
}

/** Returns 1 for a constant, 2^16 for a string, and 0 for neither. */
function readValue(target: usize): u32 {
  if (entry.constant(DW_AT.const_value) !== NO_CONSTANT) {
    store<u64>(target, entry.value);
    return 1;
  }
  store<f64>(target, entry.text(DW_AT.const_value));
  return load<f64>(target) === 0 ? 0 : 0x10000;
}

// The same few keys recur in entry after entry.
function keyOf(text: f64): i32 {
  if (text === 0) return -1;
  const recent = recentKeys + ((u32(u64(text)) * 0x9e3779b1) >> 24) * RECENT_KEY_BYTES;
  if (load<f64>(recent) !== text) {
    store<i32>(recent, findKey(entry.unit.id, text), 8);
    store<f64>(recent, text);
  }
  return load<i32>(recent, 8);
}
