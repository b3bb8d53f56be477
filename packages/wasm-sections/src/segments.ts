import { type ByteSource, type Cursor, decodeText } from "@profkit/primitives";
import { segmentNames } from "./names.js";
import { checkCount, peek, sectionAt, type WasmSection } from "./sections.js";

const [PASSIVE, HAS_MEMORY_INDEX] = [1, 2];
const OP = { END: 0x0b, GLOBAL_GET: 0x23, I32_CONST: 0x41, I64_CONST: 0x42, I32_ADD: 0x6a, I64_ADD: 0x7c };
const LONGEST_SEGMENT_HEADER = 64;

/** The segments of the data section, whose contents are not read. */
export function readSegments(source: ByteSource, sections: readonly WasmSection[]): WasmSection[] {
  const data = sections.find(({ kind, name }) => kind === "standard" && name === "DATA");
  if (!data) return [];
  const end = data.fileOffset + data.byteLength;
  const headerAt = (at: number): Cursor => peek(source, at, Math.min(LONGEST_SEGMENT_HEADER, end - at));
  const names = new Map(segmentNames(sections));
  const first = headerAt(data.fileOffset);
  const count = first.uleb();
  checkCount(first, count);
  const segments: WasmSection[] = [];
  for (let at = first.fileOffset; segments.length < count; ) {
    const cursor = headerAt(at);
    const flags = cursor.uleb();
    if (flags & HAS_MEMORY_INDEX) cursor.uleb();
    const address = flags & PASSIVE ? 0n : readAddress(cursor);
    const byteLength = cursor.uleb();
    at = cursor.fileOffset + byteLength;
    if (at > end) throw cursor.error("malformed", "a segment runs past the end of the data section");
    const name = decodeText(names.get(segments.length) ?? new Uint8Array());
    segments.push(sectionAt(source, "segment", name, cursor.fileOffset, byteLength, address));
  }
  return segments;
}

// A linker writes a constant or, in a library, the sum of a constant and the global that says where it is loaded.
function readAddress(cursor: Cursor): bigint {
  let address = 0n;
  for (let op = cursor.u8(); op !== OP.END; op = cursor.u8()) {
    if (op === OP.I32_CONST) address += BigInt.asUintN(32, cursor.sleb64());
    else if (op === OP.I64_CONST) address += cursor.sleb64();
    else if (op === OP.GLOBAL_GET) cursor.uleb();
    else if (op !== OP.I32_ADD && op !== OP.I64_ADD) {
      throw cursor.error("unsupported", `a segment's address uses instruction 0x${op.toString(16)}`);
    }
  }
  return BigInt.asUintN(64, address);
}
