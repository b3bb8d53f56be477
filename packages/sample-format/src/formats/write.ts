import { LLVM_RELEASES } from "@profkit/llvm-support";
import { FormatError } from "@profkit/primitives";
import { type FunctionSamples, hasAnywhere, type SampleProfile, type SampleProfileTraits } from "../model.js";
import { withHashedNames } from "../names.js";
import { hottestFirst } from "../order.js";
import { writeSampleBinary, writeSampleExtbinary } from "./binary-writer.js";
import type { SampleWriteOptions } from "./options.js";
import { writeSampleText } from "./text-writer.js";

export const FIRST_RELEASE_WITH_NESTED_METADATA = 14;
export const FIRST_RELEASE_WITH_VTABLES = 22;
export const FIRST_RELEASE_WITH_VERSION_104 = 23;
export const FIRST_RELEASE_WITH_SYMBOL_HASHES = 24;

export function needsMetadata({ probeBased, contextSensitive, preInlined }: SampleProfileTraits): boolean {
  return probeBased || contextSensitive || preInlined;
}

/**
 * Writes a sample profile. The text and plain binary forms leave out the symbol list, `partial` and
 * `fsDiscriminators`. Text keeps `preInlined` and `uniqueSuffixes` only where attributes and names show them. Whatever
 * else a form cannot hold is a `FormatError`.
 */
export function writeSampleProfile(profile: SampleProfile, options: SampleWriteOptions = {}): Uint8Array {
  const write = writerFor(profile, options);
  const { sizeLimit = Number.POSITIVE_INFINITY, onWarning } = options;
  let bytes = write(profile);
  if (bytes.length <= sizeLimit) return bytes;
  const all = hottestFirst(profile);
  let kept = all.length;
  while (bytes.length > sizeLimit) {
    // LLVM's estimate, so that the same entries stay.
    const share = sizeLimit / bytes.length;
    kept = Math.min(kept - 1, Math.round(kept * share * share));
    if (kept < 1) throw new FormatError({ code: "limit", message: `no function would be left in ${sizeLimit} bytes` });
    bytes = write({ ...profile, functions: all.slice(0, kept) });
  }
  const totalOf = (entries: FunctionSamples[]): bigint => entries.reduce((sum, { total }) => sum + total, 0n);
  const lost = `${all.length - kept} of ${all.length} entries, with ${totalOf(all.slice(kept))} of ${totalOf(all)} samples`;
  onWarning?.({ code: "left-out", message: `the size limit leaves out ${lost}` });
  return bytes;
}

function writerFor(profile: SampleProfile, options: SampleWriteOptions): (part: SampleProfile) => Uint8Array {
  const { format = "extbinary", md5Names = false, compress = false, splitLayout = false } = options;
  const { llvmRelease = Number.POSITIVE_INFINITY } = options;
  if (
    options.llvmRelease !== undefined &&
    !(llvmRelease >= LLVM_RELEASES.oldest && llvmRelease <= LLVM_RELEASES.newest)
  ) {
    throw new RangeError(`llvmRelease must be from ${LLVM_RELEASES.oldest} to ${LLVM_RELEASES.newest}`);
  }
  if (!["text", "extbinary", "binary"].includes(format)) throw new RangeError(`there is no format '${format}'`);
  if (format !== "extbinary" && (md5Names || compress || options.vtables)) {
    throw new RangeError("only the extbinary form hashes, compresses or makes room for vtables");
  }
  if (format === "binary" && splitLayout) throw new RangeError("the plain binary form has no split layout");
  const { vtables = false } = options;
  const hasVtables = (): boolean => vtables || hasAnywhere(profile, (samples) => samples.vtables !== undefined);
  const needs = [
    [() => needsMetadata(profile), "probe-based and context-sensitive profiles", FIRST_RELEASE_WITH_NESTED_METADATA],
    [hasVtables, "vtable counts", FIRST_RELEASE_WITH_VTABLES],
    [
      () => format === "extbinary" && profile.symbolHashes?.length,
      "hashed symbol lists",
      FIRST_RELEASE_WITH_SYMBOL_HASHES,
    ],
  ] as const;
  for (const [isNeeded, what, first] of needs) {
    if (llvmRelease < first && isNeeded()) throw unsupported(`${what} are written for LLVM ${first} and later`);
  }
  if (format === "text") return (part) => writeSampleText(part, splitLayout);
  if (format === "extbinary") {
    if (splitLayout && profile.contextSensitive)
      throw unsupported("the split layout has no table of contexts", "Nest or flatten the profile.");
    const withContextTable = llvmRelease >= FIRST_RELEASE_WITH_NESTED_METADATA;
    return (part) =>
      writeSampleExtbinary(md5Names ? withHashedNames(part) : part, {
        compress,
        withContextTable,
        splitLayout,
        vtables,
      });
  }
  if (
    needsMetadata(profile) ||
    profile.md5Names ||
    hasVtables() ||
    hasAnywhere(profile, ({ attributes }) => attributes !== 0)
  ) {
    throw unsupported(
      "the plain binary form cannot hold checksums, contexts, attributes, vtables or hashed names",
      "Write the extbinary form.",
    );
  }
  return writeSampleBinary;
}

function unsupported(message: string, remedy?: string): FormatError {
  return new FormatError({ code: "unsupported", message, remedy });
}
