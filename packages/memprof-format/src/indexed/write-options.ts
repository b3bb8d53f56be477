import { RELEASE_VERSIONS } from "@profkit/instrprof-format";
import { LLVM_RELEASES } from "@profkit/llvm-support";
import { FormatError } from "@profkit/primitives";
import type { HeapProfile } from "../model/heap-profile.js";
import { ALL_FIELDS, HINT_FIELDS, type MemInfoField, schemaOf } from "../model/mem-info.js";
import { SECTION_LAYOUTS } from "./versions.js";

/** How to write an indexed heap profile. */
export interface HeapWriteOptions {
  /** The clang that will read the file: 15 or later. Defaults to the one nearest `madeBy` that reads the version. */
  readonly llvmRelease?: number;
  /** The release that made the profile, which `readHeapProfile` tells. Defaults to 19, for a file that 19 and later read. */
  readonly madeBy?: number;
  /** The MemProf version: 0, 2, 3 or 4. Defaults to 0 before LLVM 19, then to 3, or to 4 for what only that holds. */
  readonly version?: number;
  /** Keeps every known field, not only the four that clang reads. Version 0 always does. */
  readonly fullSchema?: boolean;
}

/** What will be written for some {@link HeapWriteOptions}. */
export interface HeapWritePlan {
  readonly llvmRelease: number;
  readonly version: number;
  /** The version of the `.profdata` file that the release writes. */
  readonly containerVersion: number;
  readonly schema: readonly MemInfoField[];
  /** Fields that the release needs in the schema but the profile lacks. They are written as 0. */
  readonly unknownFields: readonly MemInfoField[];
  /** What the profile holds and the version cannot. */
  readonly dropped: readonly ("callee GUIDs" | "data-access profile")[];
}

const WRITTEN_VERSIONS = [0, 2, 3, 4];
const OLDEST_WITH_HINTS = 16;
const OLDEST_WITH_SCHEMAS = 19;
const FIELDS_OF_LLVM_15 = ALL_FIELDS.slice(0, 19);
// clang 16 to 18 crash on any other schema.
const FIELDS_OF_LLVM_16 = ALL_FIELDS.slice(0, 25);

/** Fills in the defaults. Throws a `RangeError` for a version that the release does not read. */
export function planHeapWrite(profile: HeapProfile, options: HeapWriteOptions = {}): HeapWritePlan {
  const extras = extrasOf(profile);
  const { madeBy = OLDEST_WITH_SCHEMAS } = options;
  const hasExtras = extras.length > 0;
  const version =
    options.version ?? defaultVersion(options.llvmRelease ?? (hasExtras ? LLVM_RELEASES.newest : madeBy), hasExtras);
  if (!WRITTEN_VERSIONS.includes(version)) {
    throw new RangeError(`MemProf version ${version} cannot be written; ${WRITTEN_VERSIONS.join(", ")} can`);
  }
  const { readers, extended } = SECTION_LAYOUTS[version];
  const llvmRelease = options.llvmRelease ?? nearestReader(version, madeBy);
  if (llvmRelease < readers.oldest || llvmRelease > (readers.newest ?? llvmRelease)) {
    const range = `${readers.oldest} ${readers.newest ? `to ${readers.newest}` : "and later"}`;
    throw new RangeError(`LLVM ${llvmRelease} does not read MemProf version ${version}; ${range} do`);
  }
  const containerVersion = RELEASE_VERSIONS.find(({ release }) => release === llvmRelease)?.indexed;
  if (containerVersion === undefined) throw new RangeError(`LLVM ${llvmRelease} is not known`);
  const known = schemaOf(profile.contexts.fields);
  if (llvmRelease >= OLDEST_WITH_HINTS && profile.contexts.length > 0) requireHintFields(known);
  const schema = schemaFor(llvmRelease, options.fullSchema || version === 0, known);
  const unknownFields = profile.contexts.length > 0 ? schema.filter((field) => !known.includes(field)) : [];
  return { llvmRelease, version, containerVersion, schema, unknownFields, dropped: extended ? [] : extras };
}

function extrasOf({ records, dataAccess }: HeapProfile): HeapWritePlan["dropped"] {
  return [
    ...(records.calleeGuids.size > 0 ? ["callee GUIDs" as const] : []),
    ...(dataAccess ? ["data-access profile" as const] : []),
  ];
}

function defaultVersion(llvmRelease: number, hasExtras: boolean): number {
  if (hasExtras && llvmRelease >= SECTION_LAYOUTS[4].readers.oldest) return 4;
  return llvmRelease >= SECTION_LAYOUTS[3].readers.oldest ? 3 : 0;
}

// Version 0 is asked for to serve clang 16 to 18, and the file for 16 serves them all.
function nearestReader(version: number, madeBy: number): number {
  const { oldest } = SECTION_LAYOUTS[version].readers;
  if (version === 0) return madeBy < OLDEST_WITH_SCHEMAS ? Math.max(madeBy, oldest) : OLDEST_WITH_HINTS;
  return Math.max(madeBy, oldest);
}

function schemaFor(llvmRelease: number, full: boolean, known: readonly MemInfoField[]): readonly MemInfoField[] {
  if (llvmRelease < OLDEST_WITH_HINTS) return FIELDS_OF_LLVM_15;
  if (llvmRelease < OLDEST_WITH_SCHEMAS) return FIELDS_OF_LLVM_16;
  return full ? known : HINT_FIELDS;
}

// A zero in place of a density would make every long-lived allocation cold.
function requireHintFields(known: readonly MemInfoField[]): void {
  const lacking = HINT_FIELDS.filter((field) => !known.includes(field));
  if (lacking.length === 0) return;
  throw new FormatError({
    code: "missing",
    message: `the heap profile lacks ${lacking.join(" and ")}, which clang needs for its hints`,
    remedy: "LLVM 14 and 15 record no access density. Profile again with clang 16 or later.",
  });
}
