import {
  type ByteSource,
  Cursor,
  decodeText,
  FormatError,
  type ObjectSection,
  startsWithBytes,
} from "@profkit/primitives";

/** A section of a module, or a segment of its data section. A custom section's contents leave out its name. */
export interface WasmSection extends ObjectSection {
  /** A standard section is named in capitals, such as `CODE`. A segment has its name only until a module is stripped. */
  readonly kind: "standard" | "custom" | "segment";
  readonly fileOffset: number;
}

const MAGIC = [0x00, 0x61, 0x73, 0x6d];
const HEADER_BYTES = 8;
const STANDARD_NAMES = "TYPE IMPORT FUNCTION TABLE MEMORY GLOBAL EXPORT START ELEM CODE DATA DATACOUNT TAG";
// An id, a size and the length of a name.
const LONGEST_SECTION_HEADER = 11;
const MAX_SECTIONS = 2 ** 21;

/** Whether the bytes begin as a WebAssembly module does. Four bytes are enough. */
export function isWasm(bytes: Uint8Array): boolean {
  return startsWithBytes(bytes, MAGIC);
}

export function readSections(source: ByteSource): WasmSection[] {
  checkHeader(peek(source, 0, HEADER_BYTES));
  const standardNames = STANDARD_NAMES.split(" ");
  const sections: WasmSection[] = [];
  for (let at = HEADER_BYTES; at < source.byteLength; ) {
    const cursor = peek(source, at, LONGEST_SECTION_HEADER);
    checkCount(cursor, sections.length);
    const id = cursor.u8();
    const byteLength = cursor.uleb();
    at = cursor.fileOffset + byteLength;
    if (at > source.byteLength) {
      const message = `truncated: a section ends at byte ${at} but the file has ${source.byteLength}`;
      throw cursor.error("truncated", message, "Check that the file was written and copied whole.");
    }
    if (id !== 0) {
      sections.push(sectionAt(source, "standard", standardNames[id - 1] ?? `${id}`, cursor.fileOffset, byteLength));
      continue;
    }
    const nameLength = cursor.uleb();
    const start = cursor.fileOffset + nameLength;
    if (start > at) throw cursor.error("malformed", "a section's name is longer than the section");
    const name = decodeText(source.read(cursor.fileOffset, nameLength));
    sections.push(sectionAt(source, "custom", name, start, at - start));
  }
  return sections;
}

export function checkCount(cursor: Cursor, count: number): void {
  if (count > MAX_SECTIONS) throw cursor.error("limit", `a module may have ${MAX_SECTIONS} sections or segments`);
}

export function sectionAt(
  source: ByteSource,
  kind: WasmSection["kind"],
  name: string,
  fileOffset: number,
  byteLength: number,
  address = 0n,
): WasmSection {
  const read = (): Uint8Array => source.read(fileOffset, byteLength);
  return { kind, name, address, fileOffset, byteLength, hasBytes: true, read };
}

/** A cursor over the next bytes, or over as many as there are. */
export function peek(source: ByteSource, byteOffset: number, byteLength: number): Cursor {
  const bytes = source.read(byteOffset, Math.min(byteLength, source.byteLength - byteOffset));
  return new Cursor(bytes, { baseOffset: byteOffset });
}

/** The first standard or custom section of a name. The two kinds differ in case. */
export function cursorOver(sections: readonly WasmSection[], name: string): Cursor | undefined {
  const kind = name === name.toUpperCase() ? "standard" : "custom";
  const section = sections.find((each) => each.kind === kind && each.name === name);
  return section && new Cursor(section.read(), { baseOffset: section.fileOffset });
}

/** A length and that many bytes. */
export function readVector(cursor: Cursor): Uint8Array {
  return cursor.bytes(cursor.uleb(), "a name");
}

function checkHeader(cursor: Cursor): void {
  if (!isWasm(cursor.data)) throw new FormatError({ code: "unrecognized", message: "not a WebAssembly module" });
  const version = cursor.seek(MAGIC.length).u16();
  const isComponent = cursor.u16() === 1;
  cursor.seek(MAGIC.length);
  if (isComponent) {
    throw cursor.error("unsupported", "a WebAssembly component", "Pass the core module that it was made from.");
  }
  if (version !== 1) throw cursor.error("unsupported-version", `unknown WebAssembly version ${version}`);
}
