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
  /** Writes what this release writes. */
  readonly llvmRelease?: number;
}

const EXTBINARY_ONLY = ["useMd5", "compressAllSections", "genPartialProfile", "addedSymbols"] as const;

/** Throws an `OptionError` for an option that a form has no room for. */
export function checkSampleFormat(format: SampleFormat, options: SampleFileOptions): void {
  const given = EXTBINARY_ONLY.find((option) => options[option]);
  if (given && format !== "extbinary") throw new OptionError(given, "needs the extbinary form");
}

/** Writes a sample profile, and warns of what its form leaves out. */
export function sampleFile(
  profile: SampleProfile,
  format: SampleFormat,
  options: SampleFileOptions,
  onWarning: OnDiagnostic,
): Uint8Array {
  const bytes = writeSampleProfile(profile, {
    format,
    md5Names: options.useMd5,
    compress: options.compressAllSections,
    llvmRelease: options.llvmRelease,
  });
  const losses: [isLost: boolean, what: string][] = [
    [profile.symbols.length > 0, "the profile symbol list"],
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
