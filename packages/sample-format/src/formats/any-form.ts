import { LLVM_RELEASES } from "@profkit/llvm-support";
import { decodeText, FormatError, withoutBom } from "@profkit/primitives";
import type { SampleProfile } from "../model.js";
import { withHashedNames } from "../names.js";
import type { SampleWarning } from "../warnings.js";
import { readSampleBinary, readSampleExtbinary } from "./binary-reader.js";
import { hasAttributes, writeSampleBinary, writeSampleExtbinary } from "./binary-writer.js";
import { binaryFormOf, COPY_REMEDY, checkNotCutInMagic } from "./layout.js";
import { isSampleText, readSampleText } from "./text-reader.js";
import { writeSampleText } from "./text-writer.js";

/** A form of sample profile that can be read and written. */
export type SampleFormat = "text" | "extbinary" | "binary";

/** Options of {@link readSampleProfile}. */
export interface SampleReadOptions {
  /** Called before each function is read, with the bytes done and the bytes in all. */
  readonly onProgress?: (done: number, total: number) => void;
  readonly onWarning?: (warning: SampleWarning) => void;
}

/** How {@link writeSampleProfile} writes. */
export interface SampleWriteOptions {
  /** Defaults to `extbinary`. */
  readonly format?: SampleFormat;
  /** Stores each name's hash in its place. For `extbinary` only. */
  readonly md5Names?: boolean;
  /** Compresses every section with zlib. For `extbinary` only. */
  readonly compress?: boolean;
  /** The release that will read the profile. A profile that it cannot read is refused. */
  readonly llvmRelease?: number;
}

export const FIRST_RELEASE_WITH_NESTED_METADATA = 14;

export function needsMetadata({ probeBased, contextSensitive, preInlined }: SampleProfile): boolean {
  return probeBased || contextSensitive || preInlined;
}

/** The form of a sample profile, from its magic or its first line, or `undefined`. It needs the first 64 KiB at most. */
export function sampleFormatOf(bytes: Uint8Array): SampleFormat | undefined {
  const form = binaryFormOf(bytes);
  if (form === "extbinary" || form === "binary") return form;
  return isSampleText(bytes) ? "text" : undefined;
}

/** Whether bytes begin as a sample profile does. GCC's and the compact form count, although they cannot be read. */
export function isSampleProfile(bytes: Uint8Array): boolean {
  return binaryFormOf(bytes) !== undefined || isSampleText(bytes);
}

/** Reads a sample profile in any form. Text with no function in it is an empty profile. */
export function readSampleProfile(bytes: Uint8Array, options: SampleReadOptions = {}): SampleProfile {
  const form = binaryFormOf(bytes);
  if (form === "extbinary") return readSampleExtbinary(bytes, options.onProgress);
  if (form === "binary") return readSampleBinary(bytes, options.onProgress);
  if (form) {
    throw new FormatError({
      code: "unsupported",
      message: `sample profiles in the ${form} form are not supported`,
      remedy: "Convert it with `llvm-profdata merge --sample --text` of LLVM 16 or older.",
    });
  }
  checkNotCutInMagic(bytes);
  if (withoutBom(bytes).subarray(0, 64).includes(0))
    throw new FormatError({ code: "unrecognized", message: "not a sample profile" });
  const profile = readSampleText(bytes, options.onProgress);
  // Text has no sizes, so a cut inside a number still parses.
  if (/\d$/.test(decodeText(bytes.subarray(-1)))) {
    const message = "a text profile does not end with a newline, so it may be truncated";
    options.onWarning?.({ code: "open-end", message, remedy: COPY_REMEDY });
  }
  return profile;
}

/**
 * Writes a sample profile. The text and plain binary forms leave out the symbol list, `partial` and
 * `fsDiscriminators`. Text keeps `preInlined` and `uniqueSuffixes` only where attributes and names show them. Whatever
 * else a form cannot hold is a `FormatError`.
 */
export function writeSampleProfile(profile: SampleProfile, options: SampleWriteOptions = {}): Uint8Array {
  const { format = "extbinary", md5Names = false, compress = false, llvmRelease = LLVM_RELEASES.newest } = options;
  if (!(llvmRelease >= LLVM_RELEASES.oldest && llvmRelease <= LLVM_RELEASES.newest)) {
    throw new RangeError(`llvmRelease must be from ${LLVM_RELEASES.oldest} to ${LLVM_RELEASES.newest}`);
  }
  if (!["text", "extbinary", "binary"].includes(format)) throw new RangeError(`there is no format '${format}'`);
  if (format !== "extbinary" && (md5Names || compress))
    throw new RangeError("only the extbinary form hashes or compresses");
  const hasMetadata = needsMetadata(profile);
  if (hasMetadata && llvmRelease < FIRST_RELEASE_WITH_NESTED_METADATA) {
    throw new FormatError({
      code: "unsupported",
      message: `probe-based and context-sensitive profiles are written for LLVM ${FIRST_RELEASE_WITH_NESTED_METADATA} and later`,
    });
  }
  if (format === "text") return writeSampleText(profile);
  if (format === "extbinary") {
    const withContextTable = llvmRelease >= FIRST_RELEASE_WITH_NESTED_METADATA;
    return writeSampleExtbinary(md5Names ? withHashedNames(profile) : profile, { compress, withContextTable });
  }
  if (hasMetadata || profile.md5Names || hasAttributes(profile)) {
    throw new FormatError({
      code: "unsupported",
      message: "the plain binary form cannot hold checksums, contexts, attributes or hashed names",
      remedy: "Write the extbinary form.",
    });
  }
  return writeSampleBinary(profile);
}
