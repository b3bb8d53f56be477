import { type ByteSource, encodeText, startsWithBytes } from "@profkit/primitives";
import { cursorAt, type Header } from "./header.js";
import type { CoffSection } from "./sections.js";

const ENTRY_BYTES = 28;
const TYPE_AT = 12;
const CODEVIEW = 2;
const PDB_70_MAGIC = "RSDS";
const GUID_BYTES = 16;

/** The GUID of the CodeView record. The profile runtime writes the same bytes into a raw profile. */
export function findBuildId(
  source: ByteSource,
  { debugDirectory, imageBase }: Header,
  sections: readonly CoffSection[],
): Uint8Array | undefined {
  if (!debugDirectory?.byteLength) return undefined;
  const start = imageBase + BigInt(debugDirectory.relativeAddress);
  const holder = sections.find(({ address, fileSize }) => address <= start && start < address + BigInt(fileSize));
  if (!holder) return undefined;
  const entries = cursorAt(source, holder.fileOffset + Number(start - holder.address), debugDirectory.byteLength);
  while (entries.remaining >= ENTRY_BYTES) {
    const entry = entries.child(ENTRY_BYTES).seek(TYPE_AT);
    const [type, byteLength, , fileOffset] = [entry.u32(), entry.u32(), entry.u32(), entry.u32()];
    if (type !== CODEVIEW || byteLength < PDB_70_MAGIC.length + GUID_BYTES) continue;
    const record = source.read(fileOffset, PDB_70_MAGIC.length + GUID_BYTES);
    if (startsWithBytes(record, encodeText(PDB_70_MAGIC))) return Uint8Array.from(record.subarray(PDB_70_MAGIC.length));
  }
  return undefined;
}
