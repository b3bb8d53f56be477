import type { Cursor } from "@profkit/primitives";
import { skipNumbers } from "./names.js";
import { cursorOver, readVector, type WasmSection } from "./sections.js";

export interface Imports {
  /** Imported functions are numbered before the module's own. */
  readonly functionCount: number;
  /** Whether a memory, imported or not, has 64-bit addresses. */
  readonly memory64: boolean;
}

const KIND = { FUNCTION: 0, TABLE: 1, MEMORY: 2, GLOBAL: 3, TAG: 4 };
const LIMITS = { HAS_MAXIMUM: 1, IS_64: 4, HAS_PAGE_SIZE: 8 };
// `ref` and `ref null`, which a heap type follows.
const REFERENCE_TYPES = [0x63, 0x64];

export function readImports(sections: readonly WasmSection[]): Imports {
  const memories = cursorOver(sections, "MEMORY");
  let memory64 = memories !== undefined && memories.uleb() > 0 && readIs64(memories);
  let functionCount = 0;
  const cursor = cursorOver(sections, "IMPORT");
  for (let left = cursor?.uleb() ?? 0; cursor && left > 0; left--) {
    readVector(cursor);
    readVector(cursor);
    const kind = cursor.u8();
    if (kind > KIND.TAG) throw cursor.error("unsupported", `unknown kind of import: ${kind}`);
    if (kind === KIND.FUNCTION) functionCount++;
    if ((kind === KIND.TABLE || kind === KIND.GLOBAL) && REFERENCE_TYPES.includes(cursor.u8())) cursor.sleb();
    if (kind === KIND.MEMORY) memory64 = readIs64(cursor) || memory64;
    else if (kind === KIND.TABLE) readIs64(cursor);
    else skipNumbers(cursor, kind === KIND.TAG ? 2 : 1);
  }
  return { functionCount, memory64 };
}

/** Passes over the limits of a memory or a table. */
function readIs64(cursor: Cursor): boolean {
  const flags = cursor.u8();
  skipNumbers(cursor, 1 + (flags & LIMITS.HAS_MAXIMUM) + (flags & LIMITS.HAS_PAGE_SIZE ? 1 : 0));
  return (flags & LIMITS.IS_64) !== 0;
}
