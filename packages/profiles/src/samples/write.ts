import { type SampleFormat, type SampleProfile, writeSampleProfile } from "@profkit/sample-format";
import { type OnDiagnostic, OptionError } from "../job/job.js";

/** How a sample profile is written. */
export interface SampleFileOptions {
  /** Stores each name's hash in its place. */
  readonly useMd5?: boolean;
  /** Compresses with zlib. */
  readonly compressAllSections?: boolean;
  /** Tells clang that a function with no samples need not be cold. */
  readonly genPartialProfile?: boolean;
  /** Names to add to the profile symbol list. */
  readonly addedSymbols?: readonly string[];
  /** Keeps the functions that have no inlinees in a section that ThinLTO can skip. */
  readonly splitLayout?: boolean;
  /** Makes room for vtable counts even if there are none. */
  readonly extbinaryWriteVtableTypeProf?: boolean;
  /** Leaves out the coldest entries until the file has at most this many bytes. 0 means no limit. */
  readonly outputSizeLimit?: number;
  /** Writes what this release writes. */
  readonly llvmRelease?: number;
}

const EXTBINARY_ONLY = [
  "useMd5",
  "compressAllSections",
  "genPartialProfile",
  "addedSymbols",
  "extbinaryWriteVtableTypeProf",
] as const;

/** Throws an `OptionError` for an option that a form has no room for. */
export function checkSampleFormat(format: SampleFormat, options: SampleFileOptions): void {
  const given = EXTBINARY_ONLY.find((option) => options[option]);
  if (given && format !== "extbinary") throw new OptionError(given, "needs the extbinary form");
  if (options.splitLayout && format === "binary")
    throw new OptionError("splitLayout", "needs the extbinary or text form");
}

/** Writes a sample profile, and warns of what its form leaves out. */
export function sampleFile(
  profile: SampleProfile,
  format: SampleFormat,
  options: SampleFileOptions,
  onWarning: OnDiagnostic,
): Uint8Array {
  const { llvmRelease } = options;
  // Only releases after the newest that can be named read such a list.
  const dropsHashes = profile.symbolHashes && format === "extbinary" && llvmRelease !== undefined;
  if (dropsHashes)
    onWarning({ code: "left-out", message: `LLVM ${llvmRelease} cannot read a hashed symbol list, so it is left out` });
  const bytes = writeSampleProfile(dropsHashes ? { ...profile, symbolHashes: undefined } : profile, {
    format,
    md5Names: options.useMd5,
    compress: options.compressAllSections,
    llvmRelease: options.llvmRelease,
    splitLayout: options.splitLayout,
    vtables: options.extbinaryWriteVtableTypeProf,
    sizeLimit: options.outputSizeLimit || undefined,
    onWarning,
  });
  const losses: [isLost: boolean, what: string][] = [
    [profile.symbols.length > 0 || profile.symbolHashes !== undefined, "the profile symbol list"],
    [profile.partial, "the mark of a partial profile"],
    [profile.fsDiscriminators, "the mark of flow-sensitive discriminators"],
    [profile.md5Names, "the mark of hashed names, without which clang finds no function"],
  ];
  for (const [isLost, what] of format === "extbinary" ? [] : losses) {
    if (isLost)
      onWarning({
        code: "left-out",
        message: `the ${format} form has no room for ${what}`,
        remedy: "The extbinary form keeps it.",
      });
  }
  return bytes;
}
