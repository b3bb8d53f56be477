import { type CorrelatedFunction, type RawHeader, readCorrelationSections } from "@profkit/instrprof-format";
import { FormatError, type ObjectFile, type ObjectSection } from "@profkit/primitives";
import { withoutSharedCounters } from "./shared-counters.js";

/** Where the compiler left the records: the value of its `-profile-correlate`. */
export type CorrelationMethod = "debug-info" | "binary";

// ELF and Mach-O spell these alike.
export const COUNTERS = "__llvm_prf_cnts";
export const BITMAPS = "__llvm_prf_bits";
const RECORDS = "__llvm_covdata";
const NAMES = "__llvm_covnames";

export function methodOf(object: ObjectFile): CorrelationMethod {
  return object.section(RECORDS) ? "binary" : "debug-info";
}

/** Whether the runtime finds records to write into its profiles. */
export function hasLoadedRecords({ sections }: ObjectFile): boolean {
  return sections.some(({ name, byteLength }) => name === "__llvm_prf_data" && byteLength > 0);
}

export function counterSectionOf(object: ObjectFile): ObjectSection {
  const counters = object.section(COUNTERS);
  if (counters) return counters;
  throw new FormatError({
    code: "missing",
    message: `not instrumented: there is no ${COUNTERS} section`,
    remedy: "Use the binary that wrote the profile.",
  });
}

/** The error for a binary in which `method` finds nothing, with what would work. */
export function noMetadata(object: ObjectFile, method: CorrelationMethod): FormatError {
  const place = method === "binary" ? `no ${RECORDS} and ${NAMES} sections` : "no profile metadata in the debug info";
  return new FormatError({ code: "missing", message: `there is ${place}`, remedy: remedyFor(object, method) });
}

function remedyFor(object: ObjectFile, method: CorrelationMethod): string {
  if (method === "debug-info" && methodOf(object) === "binary") {
    return "It was built with -profile-correlate=binary: merge with --binary-file.";
  }
  if (hasLoadedRecords(object)) {
    return "It was built without correlation, so its profiles need no binary.";
  }
  return method === "binary"
    ? "Use the binary as it was before stripping. If it was built for debug-info correlation, use --debug-info."
    : "Compile with `-g -mllvm -profile-correlate=debug-info` (before LLVM 18, `-g -mllvm -debug-info-correlate`).";
}

/** Reads the two sections now. Their layout is known only once a profile's header is. */
export function readSectionMetadata(object: ObjectFile): (header: RawHeader) => CorrelatedFunction[] {
  const [records, names] = [object.section(RECORDS), object.section(NAMES)];
  if (!records?.hasBytes || !names?.hasBytes) throw noMetadata(object, "binary");
  if (object.format !== "elf") {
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
    bitmapsAddress: object.section(BITMAPS)?.address ?? 0n,
  };
  return (header: RawHeader): CorrelatedFunction[] => withoutSharedCounters(readCorrelationSections(sections, header));
}
