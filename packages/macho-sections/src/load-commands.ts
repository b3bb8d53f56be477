import { type Cursor, decodeText, type ObjectSection, type ObjectSegment } from "@profkit/primitives";
import type { Slice } from "./universal.js";

/** One section of a Mach-O file. */
export interface MachOSection extends ObjectSection {
  /** Such as `__TEXT`. Two segments can each have a section of one name. */
  readonly segmentName: string;
}

export interface LoadCommands {
  readonly sections: MachOSection[];
  readonly segments: ObjectSegment[];
  buildId: Uint8Array | undefined;
  /** The body of `LC_SYMTAB`. */
  symbolTable?: Cursor;
  /** The numbers, from 1, of the sections that hold instructions. */
  readonly codeSections: Set<number>;
}

const LC = { SEGMENT: 0x01, SYMTAB: 0x02, SEGMENT_64: 0x19, UUID: 0x1b };
const VM_PROT_EXECUTE = 4;
const SECTION_TYPE_MASK = 0xff;
// S_ZEROFILL, S_GB_ZEROFILL and S_THREAD_LOCAL_ZEROFILL.
const ZERO_FILL_TYPES = [0x01, 0x0c, 0x12];
// S_ATTR_PURE_INSTRUCTIONS and S_ATTR_SOME_INSTRUCTIONS.
const INSTRUCTION_FLAGS = 0x8000_0400;
const DEBUG_SEGMENT = "__DWARF";
const NAME_BYTES = 16;
const UUID_BYTES = 16;

export function readLoadCommands(slice: Slice, cursor: Cursor, count: number): LoadCommands {
  const commands: LoadCommands = { sections: [], segments: [], buildId: undefined, codeSections: new Set() };
  for (let index = 0; index < count; index++) {
    const kind = cursor.u32();
    const byteLength = cursor.u32();
    if (byteLength < 8) throw cursor.error("malformed", `a load command has ${byteLength} bytes; the least is 8`);
    const body = cursor.child(byteLength - 8, "a load command");
    if (kind === LC.UUID) commands.buildId = body.bytes(UUID_BYTES, "the UUID");
    else if (kind === LC.SYMTAB) commands.symbolTable = body;
    else if (kind === LC.SEGMENT) readSegment(slice, body, 4, commands);
    else if (kind === LC.SEGMENT_64) readSegment(slice, body, 8, commands);
  }
  return commands;
}

function readSegment(slice: Slice, cursor: Cursor, wordSize: 4 | 8, commands: LoadCommands): void {
  const name = readName(cursor);
  const address = cursor.word(wordSize);
  const memorySize = cursor.word(wordSize);
  const fileOffset = slice.byteOffset + readSize(cursor, wordSize);
  const fileSize = readSize(cursor, wordSize);
  cursor.skip(4, "the highest protection");
  const protection = cursor.u32();
  const sectionCount = cursor.u32();
  cursor.skip(4, "a segment's flags");
  // __PAGEZERO, with no access at all, only reserves addresses.
  if (protection !== 0 && name !== DEBUG_SEGMENT) {
    const executable = (protection & VM_PROT_EXECUTE) !== 0;
    commands.segments.push({ address, memorySize, fileOffset, fileSize, executable });
  }
  for (let index = 0; index < sectionCount; index++) readSection(slice, cursor, wordSize, commands);
}

function readSection(slice: Slice, cursor: Cursor, wordSize: 4 | 8, commands: LoadCommands): void {
  const name = readName(cursor);
  const segmentName = readName(cursor);
  const address = cursor.word(wordSize);
  const byteLength = readSize(cursor, wordSize);
  const byteOffset = cursor.u32();
  cursor.skip(12, "a section's alignment and relocations");
  const flags = cursor.u32();
  cursor.skip(wordSize === 8 ? 12 : 8, "a section's reserved fields");
  // A dSYM keeps the program's section headers, with an offset of 0.
  const hasBytes = byteOffset !== 0 && !ZERO_FILL_TYPES.includes(flags & SECTION_TYPE_MASK);
  commands.sections.push({
    name,
    segmentName,
    address: segmentName === DEBUG_SEGMENT ? 0n : address,
    byteLength,
    hasBytes,
    read: (): Uint8Array => (hasBytes ? slice.read(byteOffset, byteLength) : new Uint8Array()),
  });
  if (flags & INSTRUCTION_FLAGS) commands.codeSections.add(commands.sections.length);
}

// A name of all 16 bytes has no NUL.
function readName(cursor: Cursor): string {
  const field = cursor.bytes(NAME_BYTES, "a name");
  const end = field.indexOf(0);
  return decodeText(end < 0 ? field : field.subarray(0, end));
}

function readSize(cursor: Cursor, wordSize: 4 | 8): number {
  return wordSize === 8 ? cursor.u64AsNumber() : cursor.u32();
}
