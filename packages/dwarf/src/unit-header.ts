import type { Cursor } from "@profkit/primitives";
import { type Encoding, readInitialLength, readVersion } from "./encoding.js";
import type { Sections } from "./sections.js";

export interface UnitHeader extends Encoding {
  /** Where the unit starts in its section, and its size with its header. */
  readonly offset: number;
  readonly byteLength: number;
  /** Where the root entry lies, counted from `offset`. */
  readonly rootPosition: number;
  readonly abbreviationOffset: number;
  readonly isTypeUnit: boolean;
  /** What pairs a skeleton with its split unit in DWARF 5. */
  readonly dwoId: bigint | undefined;
}

const DW_UT = { compile: 1, type: 2, skeleton: 4, split_compile: 5, split_type: 6 };
const ADDRESS_SIZES = [2, 4, 8];
const MOST_HEADER_BYTES = 64;
const WINDOW_BYTES = 4096;

export function readUnitHeaders(sections: Sections): UnitHeader[] {
  const headers: UnitHeader[] = [];
  const total = sections.source("info").byteLength;
  let [window, windowStart] = [sections.part("info", 0, WINDOW_BYTES), 0];
  for (let offset = 0; offset < total; ) {
    if (Math.min(offset + MOST_HEADER_BYTES, total) > windowStart + window.data.length) {
      [window, windowStart] = [sections.part("info", offset, WINDOW_BYTES), offset];
    }
    const { byteLength, offsetSize } = readInitialLength(window.seek(offset - windowStart));
    const lengthSize = window.position - (offset - windowStart);
    if (offset + lengthSize + byteLength > total)
      sections("info")
        .seek(offset + lengthSize)
        .need(byteLength, "a unit");
    // Some linkers pad between units.
    if (byteLength > 0) {
      const body = window.child(Math.min(byteLength, window.remaining));
      const fields = readFields(body, offsetSize);
      headers.push({
        ...fields,
        offset,
        byteLength: lengthSize + byteLength,
        rootPosition: lengthSize + body.position,
      });
    }
    offset += lengthSize + byteLength;
  }
  return headers;
}

function readFields(body: Cursor, offsetSize: 4 | 8): Omit<UnitHeader, "offset" | "byteLength" | "rootPosition"> {
  const version = readVersion(body);
  const type = version >= 5 ? body.u8() : DW_UT.compile;
  let addressSize = version >= 5 ? body.u8() : 0;
  const abbreviationOffset = offsetSize === 8 ? body.u64AsNumber() : body.u32();
  if (version < 5) addressSize = body.u8();
  if (!ADDRESS_SIZES.includes(addressSize)) throw body.error("malformed", `an address has ${addressSize} bytes`);
  const isTypeUnit = type === DW_UT.type || type === DW_UT.split_type;
  if (isTypeUnit) body.skip(8 + offsetSize, "a type's signature and offset");
  const dwoId = type === DW_UT.skeleton || type === DW_UT.split_compile ? body.u64() : undefined;
  return { version, addressSize, offsetSize, abbreviationOffset, isTypeUnit, dwoId };
}
