// The files that a script names: by a build id before an address, or by a path after a frame.
import { UNNAMED_FILE } from "../src/recording/layout";
import { Table } from "./table";
import { byteAt, SLASH, SPACE } from "./text";

/** The number of the binary with that path or build id, or `OTHER_FILE`. */
declare function binaryNamed(start: usize, end: usize, isBuildId: bool): i32;

/** perf prints this in place of the file, for each function that is inlined at an address. */
export const INLINED = -3;
const INLINED_MARK = "(inlined)";
const OPEN = 0x28;
const CLOSE = 0x29;
const BRACKET = 0x5b;
/** Keeps a slot's value above 0. */
const VALUE_BIAS = 4;

let known = changetype<Table>(0);

export function allocateFiles(): void {
  known = Table.create();
}

export function fileNamed(start: usize, end: usize, isBuildId: bool): i32 {
  let hash: u64 = 0;
  for (let at = start; at < end; at++) hash = rotl<u64>((hash ^ byteAt(at)) * 0x1_0000_01b3, 23);
  const slot = known.slotOf(i32(hash), i32(hash >> 32), i32(end - start));
  if (slot.value === 0) slot.value = binaryNamed(start, end, isBuildId) + VALUE_BIAS;
  return slot.value - VALUE_BIAS;
}

/** What the rest of a frame's line ends with: `(/PATH)`, `([NAME])`, `(inlined)` or no file. */
export function fileOfFrame(start: usize, lineEnd: usize): i32 {
  let end = lineEnd;
  while (end > start && byteAt(end - 1) <= SPACE) end--;
  if (end === start || byteAt(end - 1) !== CLOSE) return UNNAMED_FILE;
  for (let at = start; at < end - 1; at++) {
    const opensName = byteAt(at) === OPEN && (byteAt(at + 1) === SLASH || byteAt(at + 1) === BRACKET);
    if (opensName) return fileNamed(at + 1, end - 1, false);
  }
  return endsWith(start, end, INLINED_MARK) ? INLINED : UNNAMED_FILE;
}

function endsWith(start: usize, end: usize, text: string): bool {
  if (end - start < usize(text.length)) return false;
  for (let index = 0; index < text.length; index++) {
    if (byteAt(end - text.length + index) !== text.charCodeAt(index)) return false;
  }
  return true;
}
