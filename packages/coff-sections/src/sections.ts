import type { ByteSource, Cursor, ObjectSection } from "@profkit/primitives";
import { cursorAt, type Header } from "./header.js";
import type { Names } from "./names.js";

/** One section of a COFF file. In an object, `NAME$X` is a part of what the linker joins into `NAME`. */
export interface CoffSection extends ObjectSection {
  /** Whether it holds code. */
  readonly executable: boolean;
  /** Whether the program needs it when it runs. Debug info and coverage mappings are not loaded. */
  readonly loaded: boolean;
  readonly fileOffset: number;
  /** The bytes that `read()` gives. In an image this can be under `byteLength`: the loader fills the rest with zeros. */
  readonly fileSize: number;
}

const SECTION_HEADER_BYTES = 40;
const IMAGE_SCN = { UNINITIALIZED_DATA: 0x80, LNK_REMOVE: 0x800, DISCARDABLE: 0x0200_0000, EXECUTE: 0x2000_0000 };

export function readSections(source: ByteSource, header: Header, names: Names): CoffSection[] {
  const table = cursorAt(source, header.sectionTableOffset, header.sectionCount * SECTION_HEADER_BYTES);
  return Array.from({ length: header.sectionCount }, () => readSection(source, header, names, table));
}

function readSection(source: ByteSource, header: Header, names: Names, cursor: Cursor): CoffSection {
  const name = names.ofSection(cursor);
  const virtualSize = cursor.u32();
  const address = BigInt.asUintN(64, header.imageBase + BigInt(cursor.u32()));
  const rawSize = cursor.u32();
  const fileOffset = cursor.u32();
  cursor.skip(12, "a section's relocations and line numbers");
  const flags = cursor.u32();
  // An image pads each section in the file, so only the virtual size is exact.
  const byteLength = header.type === "relocatable" || virtualSize === 0 ? rawSize : virtualSize;
  const hasBytes = fileOffset !== 0 && (header.type !== "relocatable" || !(flags & IMAGE_SCN.UNINITIALIZED_DATA));
  const fileSize = hasBytes ? Math.min(rawSize, byteLength) : 0;
  return {
    name,
    address,
    byteLength,
    hasBytes,
    executable: (flags & IMAGE_SCN.EXECUTE) !== 0,
    loaded: (flags & (IMAGE_SCN.DISCARDABLE | IMAGE_SCN.LNK_REMOVE)) === 0,
    fileOffset,
    fileSize,
    read: (): Uint8Array => (hasBytes ? source.read(fileOffset, fileSize) : new Uint8Array()),
  };
}
