import type { ByteSource, Cursor, ObjectSegment } from "@profkit/primitives";
import { type Encoding, type Header, readSize, readTable } from "./header.js";
import type { ElfSection } from "./sections.js";

export interface ProgramHeader {
  readonly type: number;
  readonly alignment: number;
  readonly segment: ObjectSegment;
}

export const [PT_LOAD, PT_NOTE] = [1, 4];
const PF_X = 1;
const PN_XNUM = 0xffff;

export function readProgramHeaders(
  source: ByteSource,
  header: Header,
  firstSection: ElfSection | undefined,
): ProgramHeader[] {
  const place = header.programHeaders;
  const count = place.count === PN_XNUM && firstSection ? firstSection.info : place.count;
  return readTable(source, header, { ...place, count }, (cursor) => readProgramHeader(cursor, header));
}

function readProgramHeader(cursor: Cursor, encoding: Encoding): ProgramHeader {
  const { pointerSize } = encoding;
  const type = cursor.u32();
  // The 64-bit layout moves the flags forward to keep its words aligned.
  const earlyFlags = pointerSize === 8 ? cursor.u32() : undefined;
  const fileOffset = readSize(cursor, encoding);
  const address = cursor.word(pointerSize);
  cursor.skip(pointerSize, "the physical address");
  const fileSize = readSize(cursor, encoding);
  const memorySize = cursor.word(pointerSize);
  const executable = ((earlyFlags ?? cursor.u32()) & PF_X) !== 0;
  const alignment = readSize(cursor, encoding);
  return { type, alignment, segment: { address, memorySize, fileOffset, fileSize, executable } };
}
