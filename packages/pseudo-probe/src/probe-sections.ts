import type { ElfFile, ElfSection } from "@profkit/elf-sections";
import { type ByteSource, concatBytes, FormatError, toByteSource } from "@profkit/primitives";

/**
 * Where each section of a relocatable object is taken to be. They all claim address 0, so the code sections are laid
 * end to end as a linker would; a byte between them keeps a probe at one's end apart from the next one's start.
 */
export function layOutCode(elf: ElfFile): BigUint64Array {
  const addresses = new BigUint64Array(elf.sections.length);
  let free = 0;
  for (const { index, alignment, byteLength } of codeSections(elf)) {
    const start = Math.ceil(free / (alignment || 1)) * (alignment || 1);
    addresses[index] = BigInt(start);
    free = start + byteLength + 1;
  }
  return addresses;
}

export function codeSections(elf: ElfFile): ElfSection[] {
  return elf.sections.filter(({ executable, byteLength }) => executable && byteLength > 0);
}

/** All the sections of one name as one run of records. An object can have one for each function. */
export function joinSections(elf: ElfFile, name: string, layout: BigUint64Array | undefined): ByteSource {
  const parts = elf.sections.filter((section) => section.name === name && section.hasBytes);
  if (parts.length === 1 && !layout) return parts[0].open();
  let end = 0;
  for (const { fileOffset, fileSize } of parts.toSorted((a, b) => a.fileOffset - b.fileOffset)) {
    if (fileSize === 0) continue;
    if (fileOffset < end) throw new FormatError({ code: "malformed", message: `two ${name} sections overlap` });
    end = fileOffset + fileSize;
  }
  return toByteSource(concatBytes(parts.map((part) => elf.readRelocated(part, (index) => layout?.[index] ?? 0n))));
}
