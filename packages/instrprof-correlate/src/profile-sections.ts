import { type CorrelatedFunction, type RawHeader, readCorrelationSections } from "@profkit/instrprof-format";
import { type AnyObjectFile, FormatError, type FormatErrorDetails, type ObjectSection } from "@profkit/primitives";
import { withoutSharedCounters } from "./shared-counters.js";

/** Where the compiler left the records: the value of its `-profile-correlate`. */
export type CorrelationMethod = "debug-info" | "binary";

// As ELF and Mach-O spell them, and as COFF does.
const SECTION_NAMES = {
  counters: ["__llvm_prf_cnts", ".lprfc"],
  bitmaps: ["__llvm_prf_bits", ".lprfb"],
  loadedRecords: ["__llvm_prf_data", ".lprfd"],
  records: ["__llvm_covdata", ".lcovd"],
  names: ["__llvm_covnames", ".lcovn"],
  coverageMapping: ["__llvm_covmap", ".lcovmap"],
} as const;

export type SectionKind = keyof typeof SECTION_NAMES;

/** Where the runtime takes a section to lie. */
export type Span = Pick<ObjectSection, "address" | "byteLength">;

// On Windows the runtime finds a section's ends by two items of its own, which the linker sorts first and last.
const MARKER_BYTES = 1;
const MOST_RECORD_BYTES = 72;

function nameOf({ format }: AnyObjectFile, kind: SectionKind): string {
  return SECTION_NAMES[kind][format === "coff" ? 1 : 0];
}

/** An object file has a section for each function, and in COFF their names go on after a `$`. */
export function sectionsOf(object: AnyObjectFile, kind: SectionKind): ObjectSection[] {
  const wanted = nameOf(object, kind);
  return object.sections.filter(({ name }) => name === wanted || name.startsWith(`${wanted}$`));
}

export function spanOf(object: AnyObjectFile, kind: "counters" | "bitmaps"): Span | undefined {
  const section = object.section(nameOf(object, kind));
  if (!section || object.format !== "coff") return section;
  // The runtime writes whole words, from just after the first marker.
  const byteLength = Math.ceil(Math.max(section.byteLength - 2 * MARKER_BYTES, 0) / 8) * 8;
  return { address: section.address + BigInt(MARKER_BYTES), byteLength };
}

/** How many bytes of a profile's counters, or of its bitmaps, may belong to no function. */
export function paddingBytesOf({ format }: AnyObjectFile): number {
  return format === "coff" ? 8 : 0;
}

/** Whether a profile with this many bytes of counters is a copy of the binary's section. */
export function hasCounterBytes(object: AnyObjectFile, byteLength: number): boolean {
  const written = object.format === "coff" ? Math.ceil(byteLength / 8) * 8 : byteLength;
  return spanOf(object, "counters")?.byteLength === written;
}

export function methodOf(object: AnyObjectFile): CorrelationMethod {
  return object.section(nameOf(object, "records")) ? "binary" : "debug-info";
}

/** Whether a binary, or its debug file, holds what binary correlation reads. `strip` removes it. */
export function hasCorrelationSections(object: AnyObjectFile): boolean {
  return (["records", "names"] as const).every((kind) => object.section(nameOf(object, kind))?.hasBytes);
}

/** Whether the runtime finds records to write into its profiles. */
export function hasLoadedRecords(object: AnyObjectFile): boolean {
  // Windows' markers here are two empty records.
  const isImage = (name: string): boolean => object.format === "coff" && !name.includes("$");
  return sectionsOf(object, "loadedRecords").some(
    ({ name, byteLength }) => byteLength > (isImage(name) ? 2 * MOST_RECORD_BYTES : 0),
  );
}

export function counterSectionOf(object: AnyObjectFile): Span {
  const counters = spanOf(object, "counters");
  if (counters) return counters;
  throw new FormatError({
    code: "missing",
    message: `not instrumented: there is no ${nameOf(object, "counters")} section`,
    remedy: "Use the binary that wrote the profile.",
  });
}

/** The error for a binary in which `method` finds nothing, with what would work. */
export function noMetadata(object: AnyObjectFile, method: CorrelationMethod): FormatError {
  const place =
    method === "binary"
      ? `no ${nameOf(object, "records")} and ${nameOf(object, "names")} sections`
      : "no profile metadata in the debug info";
  return new FormatError({ code: "missing", message: `there is ${place}`, ...remedyFor(object, method) });
}

function remedyFor(
  object: AnyObjectFile,
  method: CorrelationMethod,
): Pick<FormatErrorDetails, "remedy" | "remedyCode"> {
  if (method === "debug-info" && methodOf(object) === "binary") {
    return {
      remedy: "It was built with -profile-correlate=binary: use that method.",
      remedyCode: "correlate-by-binary",
    };
  }
  if (hasLoadedRecords(object)) return { remedy: "It was built without correlation, so its profiles need no binary." };
  if (method === "binary") {
    const remedy =
      "Use the binary as it was before stripping. If it was built for debug-info correlation, use that method.";
    return { remedy, remedyCode: "correlate-unstripped" };
  }
  return {
    remedy:
      "Compile with `-g -mllvm -profile-correlate=debug-info` (before LLVM 18, `-g -mllvm -debug-info-correlate`).",
  };
}

/** Reads the two sections now. Their layout is known only once a profile's header is. */
export function readSectionMetadata(object: AnyObjectFile): (header: RawHeader) => CorrelatedFunction[] {
  const [records, names] = [object.section(nameOf(object, "records")), object.section(nameOf(object, "names"))];
  if (!records?.hasBytes || !names?.hasBytes) throw noMetadata(object, "binary");
  if (object.format === "macho") {
    // Its pointers may be chained fixups, not addresses.
    throw new FormatError({
      code: "unsupported",
      message: "binary correlation of Mach-O files is not supported",
      remedy: "Compile with `-g -mllvm -profile-correlate=debug-info`.",
    });
  }
  const sections = {
    records: records.read(),
    names: names.read(),
    countersAddress: counterSectionOf(object).address,
    bitmapsAddress: spanOf(object, "bitmaps")?.address ?? 0n,
  };
  return (header: RawHeader): CorrelatedFunction[] => withoutSharedCounters(readCorrelationSections(sections, header));
}
