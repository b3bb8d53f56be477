import { FormatError } from "@profkit/primitives";
import type { SampleProfile, SampleProfileTraits } from "../model.js";
import { SampleKernel } from "../rows/sample-kernel.js";
import { profileOfRows } from "../rows/to-profile.js";
import { readBinaryRows, readExtbinaryRows } from "./binary-reader.js";
import { binaryFormOf, checkNotCutInMagic } from "./layout.js";
import type { SampleFormat, SampleReadOptions } from "./options.js";
import { isSampleText, readTextRows } from "./text-reader.js";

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
  return SampleKernel.borrowed((kernel) => profileOfRows(kernel, "input", readRows(kernel, bytes, options)));
}

/** Reads any form into the kernel's rows. */
export function readRows(kernel: SampleKernel, bytes: Uint8Array, options: SampleReadOptions): SampleProfileTraits {
  const form = binaryFormOf(bytes);
  kernel.exports.beginProfile(options.onProgress !== undefined);
  if (form === "extbinary") return readExtbinaryRows(kernel, bytes, options.onProgress);
  if (form === "binary") return readBinaryRows(kernel, bytes, options.onProgress);
  if (form) {
    throw new FormatError({
      code: "unsupported",
      message: `sample profiles in the ${form} form are not supported`,
      remedy: "Convert it with `llvm-profdata merge --sample --text` of LLVM 16 or older.",
    });
  }
  checkNotCutInMagic(bytes);
  return readTextRows(kernel, bytes, options);
}
