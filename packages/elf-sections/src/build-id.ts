import { type ByteSource, Cursor, compareBytes, encodeText } from "@profkit/primitives";
import type { Encoding } from "./header.js";
import type { ElfSection } from "./sections.js";
import { type ProgramHeader, PT_NOTE } from "./segments.js";

const SHT_NOTE = 7;
const NT_GNU_BUILD_ID = 3;
const NOTE_HEADER_BYTES = 12;
const GNU = encodeText("GNU\0");

/** Looks in the note sections or, in a file without section headers, in the note segments. */
export function findBuildId(
  source: ByteSource,
  { littleEndian }: Encoding,
  sections: readonly ElfSection[],
  programHeaders: readonly ProgramHeader[],
): Uint8Array | undefined {
  const places =
    sections.length > 0
      ? sections.filter(({ type }) => type === SHT_NOTE)
      : programHeaders
          .filter(({ type }) => type === PT_NOTE)
          .map(({ segment, alignment }) => ({ ...segment, alignment }));
  for (const { fileOffset, fileSize, alignment } of places) {
    const notes = new Cursor(source.read(fileOffset, fileSize), { littleEndian, baseOffset: fileOffset });
    const buildId = buildIdAmong(notes, alignment === 8 ? 8 : 4);
    if (buildId) return buildId;
  }
  return undefined;
}

// Other tools' notes are not always well formed, so one that overruns only ends the search of its section.
function buildIdAmong(notes: Cursor, alignment: number): Uint8Array | undefined {
  const aligned = (position: number): number => Math.ceil(position / alignment) * alignment;
  while (notes.remaining >= NOTE_HEADER_BYTES) {
    const [ownerSize, valueSize, type] = [notes.u32(), notes.u32(), notes.u32()];
    const owner = notes.data.subarray(notes.position, notes.position + ownerSize);
    const valueStart = aligned(notes.position + ownerSize);
    if (type === NT_GNU_BUILD_ID && compareBytes(owner, GNU) === 0) {
      return Uint8Array.from(notes.seek(valueStart).bytes(valueSize, "the build id"));
    }
    notes.position = aligned(valueStart + valueSize);
  }
  return undefined;
}
