import { type SampleFormat, type SampleProfile, writeSampleProfile } from "@profkit/sample-profile";
import { UsageError } from "../failure.js";
import type { Warning } from "../terminal/warning-summary.js";
import type { SampleMergeOptions } from "./options.js";

const EXTBINARY_ONLY = {
  useMd5: "--use-md5",
  compressAllSections: "--compress-all-sections",
  genPartialProfile: "--gen-partial-profile",
  profSymList: "--prof-sym-list",
} as const;

export function checkFormatOptions(format: SampleFormat, options: SampleMergeOptions): void {
  const given = Object.entries(EXTBINARY_ONLY).find(([name]) => options[name as keyof SampleMergeOptions]);
  if (given && format !== "extbinary") throw new UsageError(`${given[1]} needs the extbinary form`);
}

/** Writes a profile, and warns of what its form leaves out. */
export function sampleFile(
  profile: SampleProfile,
  format: SampleFormat,
  options: SampleMergeOptions & { readonly llvm?: number },
  onWarning: (warning: Warning) => void,
): Uint8Array {
  const bytes = writeSampleProfile(profile, {
    format,
    md5Names: options.useMd5,
    compress: options.compressAllSections,
    llvmRelease: options.llvm,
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
