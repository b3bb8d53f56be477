import { type BinaryObject, sectionsNamed } from "@profkit/binary";
import type { ElfFile } from "@profkit/elf-sections";
import { type ByteSource, concatBytes, FormatError, toByteSource } from "@profkit/primitives";
import { rowsWhere } from "./columns.js";
import { DESCRIPTOR_SECTION, PROBE_SECTION } from "./encoding.js";

type Section = BinaryObject["sections"][number];

const NAMES = {
  probes: { usual: PROBE_SECTION, macho: "__probes" },
  descriptors: { usual: DESCRIPTOR_SECTION, macho: "__probe_descs" },
};

export function sectionName(object: BinaryObject, contents: keyof typeof NAMES): string {
  return NAMES[contents][object.format === "macho" ? "macho" : "usual"];
}

/** An object can have a part for each function. */
export function partsOf(object: BinaryObject, contents: keyof typeof NAMES): Section[] {
  return sectionsNamed(object, sectionName(object, contents)).filter(({ hasBytes }) => hasBytes);
}

/** The sections by the numbers that symbols give them. */
export function numberedSections(object: BinaryObject): readonly (Section | undefined)[] {
  return object.format === "elf" ? object.sections : [undefined, ...object.sections];
}

/** The numbers of the sections that hold code. */
export function codeSections(object: BinaryObject): number[] {
  const sections = numberedSections(object);
  const holdsCode = (section: Section): boolean =>
    "executable" in section ? section.executable : "segmentName" in section && section.segmentName === "__TEXT";
  return rowsWhere(sections.length, (number) => {
    const section = sections[number];
    return section !== undefined && holdsCode(section) && section.byteLength > 0;
  });
}

/**
 * Where each section of a relocatable object is taken to be; undefined if it is linked. The code sections are laid
 * end to end as a linker would, and a byte between them keeps a probe at one's end apart from the next one's start.
 */
export function layOutCode(object: BinaryObject): BigUint64Array | undefined {
  if (object.type !== "relocatable") return undefined;
  const sections = numberedSections(object);
  const addresses = new BigUint64Array(sections.length);
  let free = 0;
  for (const number of codeSections(object)) {
    const section = sections[number] as Section;
    const alignment = ("alignment" in section && section.alignment) || 1;
    const start = Math.ceil(free / alignment) * alignment;
    addresses[number] = BigInt(start);
    free = start + section.byteLength + 1;
  }
  return addresses;
}

/** All the parts as one run of records. */
export function joinSections(
  object: BinaryObject,
  contents: keyof typeof NAMES,
  layout: BigUint64Array | undefined,
): ByteSource {
  const name = sectionName(object, contents);
  if (object.format === "elf") return joinElfSections(object, name, layout);
  // Only clang 15 and earlier wrote addresses that need relocating, and only into ELF.
  const parts = partsOf(object, contents);
  checkApart(
    name,
    parts.filter((part) => "fileSize" in part),
  );
  if (object.format !== "coff" && parts.length > 1)
    throw new FormatError({ code: "malformed", message: `there are ${parts.length} ${name} sections` });
  return toByteSource(parts.length === 1 ? parts[0].read() : concatBytes(parts.map((part) => part.read())));
}

function joinElfSections(elf: ElfFile, name: string, layout: BigUint64Array | undefined): ByteSource {
  const parts = sectionsNamed(elf, name).filter(({ hasBytes }) => hasBytes);
  if (parts.length === 1 && !layout) return parts[0].open();
  checkApart(name, parts);
  return toByteSource(concatBytes(parts.map((part) => elf.readRelocated(part, (index) => layout?.[index] ?? 0n))));
}

// Parts that overlap could add up to far more than the file holds.
function checkApart(name: string, parts: readonly { fileOffset: number; fileSize: number }[]): void {
  let end = 0;
  for (const { fileOffset, fileSize } of parts.toSorted((a, b) => a.fileOffset - b.fileOffset)) {
    if (fileSize === 0) continue;
    if (fileOffset < end) throw new FormatError({ code: "malformed", message: `two ${name} sections overlap` });
    end = fileOffset + fileSize;
  }
}
