// A linked module has its names in the `name` section. An object has them in `linking`, which
// WebAssembly/tool-conventions describes in Linking.md.
import type { Cursor } from "@profkit/primitives";
import { cursorOver, readVector, type WasmSection } from "./sections.js";

/** Names by the index of a function or a segment. */
export type NameList = [index: number, name: Uint8Array][];

const NAME = { FUNCTIONS: 1, SEGMENTS: 9 };
const LINKING = { SEGMENTS: 5, SYMBOLS: 8 };
const SYMBOL = { FUNCTION: 0, DATA: 1, SECTION: 3 };
const [UNDEFINED, EXPLICIT_NAME] = [0x10, 0x40];

export function segmentNames(sections: readonly WasmSection[]): NameList {
  const cursor = linkingPart(sections, LINKING.SEGMENTS);
  if (!cursor) return namePart(sections, NAME.SEGMENTS);
  const names: NameList = [];
  for (let count = cursor.uleb(); names.length < count; ) {
    names.push([names.length, readVector(cursor)]);
    skipNumbers(cursor, 2);
  }
  return names;
}

export function functionNames(sections: readonly WasmSection[]): NameList {
  const cursor = linkingPart(sections, LINKING.SYMBOLS);
  if (!cursor) return namePart(sections, NAME.FUNCTIONS);
  const names: NameList = [];
  for (let left = cursor.uleb(); left > 0; left--) {
    const kind = cursor.u8();
    const flags = cursor.uleb();
    if (kind === SYMBOL.DATA) {
      readVector(cursor);
      skipNumbers(cursor, flags & UNDEFINED ? 0 : 3);
      continue;
    }
    const index = cursor.uleb();
    if (kind === SYMBOL.SECTION || (flags & (UNDEFINED | EXPLICIT_NAME)) === UNDEFINED) continue;
    const name = readVector(cursor);
    if (kind === SYMBOL.FUNCTION) names.push([index, name]);
  }
  return names;
}

export function skipNumbers(cursor: Cursor, count: number): void {
  for (let left = count; left > 0; left--) cursor.uleb64();
}

function linkingPart(sections: readonly WasmSection[], id: number): Cursor | undefined {
  const cursor = cursorOver(sections, "linking");
  if (!cursor) return undefined;
  const version = cursor.uleb();
  if (version !== 2) throw cursor.error("unsupported-version", `unknown version ${version} of the linking section`);
  return subsection(cursor, id);
}

function namePart(sections: readonly WasmSection[], id: number): NameList {
  const cursor = subsection(cursorOver(sections, "name"), id);
  const names: NameList = [];
  if (!cursor) return names;
  for (let left = cursor.uleb(); left > 0; left--) names.push([cursor.uleb(), readVector(cursor)]);
  return names;
}

function subsection(cursor: Cursor | undefined, wanted: number): Cursor | undefined {
  while (cursor && !cursor.atEnd) {
    const id = cursor.u8();
    const body = cursor.child(cursor.uleb(), "a subsection");
    if (id === wanted) return body;
  }
  return undefined;
}
