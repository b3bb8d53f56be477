import { Cursor, FormatError } from "@profkit/primitives";
import { decompress } from "@profkit/primitives/compression";
import { noTraits, type SampleProfileTraits } from "../model.js";
import { HAS_UNIQUE_SUFFIX } from "../rows/constants.js";
import { COPY_REMEDY } from "../rows/faults.js";
import type { SampleKernel } from "../rows/sample-kernel.js";
import {
  afterVersion,
  isOfRelease13,
  type OnProgress,
  readSampleSections,
  type SampleSection,
  type SectionFlag,
} from "./layout.js";

const FIGURES_BEFORE_FUNCTION_COUNT = 4;
const MAX_SECTIONS = 64;
/** An indexed name table has those of nested functions, of flat ones, and the rest. */
const INDEXED_NAME_SPANS = 3;

/** Reads the extbinary form into the kernel's rows. */
export function readExtbinaryRows(
  kernel: SampleKernel,
  bytes: Uint8Array,
  onProgress?: OnProgress,
): SampleProfileTraits {
  const sections = readSampleSections(bytes);
  checkSections(sections);
  const { exports } = kernel;
  const flags = new Set<SectionFlag>();
  for (const section of sections.filter(({ byteLength }) => byteLength > 0)) {
    const { name } = section;
    const has = (flag: SectionFlag): boolean => section.flags.includes(flag);
    if (name !== "ProfileSymbolListSection") for (const flag of section.flags) flags.add(flag);
    // The summary and the offsets follow from the rest, and are made anew when writing.
    const cursor = openSection(bytes, section);
    if (name === "ProfileSummarySection" || name === "FuncOffsetTableSection") continue;
    load(kernel, cursor, onProgress);
    if (name === "NameTableSection" && has("md5"))
      exports.readHashes(has("eytzinger") ? INDEXED_NAME_SPANS : 1, has("fixlenmd5") || has("eytzinger"));
    else if (name === "NameTableSection") exports.readNames();
    else if (name === "CSNameTableSection") exports.readContexts();
    else if (name === "LBRProfileSection") exports.readFunctions(flags.has("context"), flags.has("vtables"));
    else if (name === "ProfileSymbolListSection") exports.readSymbols(has("md5"));
    else exports.readAllMetadata(flags.has("context"), has("probe"), has("attr"));
  }
  checkNothingFollows(bytes, sections);
  return {
    probeBased: flags.has("probe"),
    contextSensitive: flags.has("context"),
    preInlined: flags.has("preInlined"),
    fsDiscriminators: flags.has("fs-discriminator"),
    partial: flags.has("partial"),
    md5Names: flags.has("md5"),
    uniqueSuffixes: flags.has("uniq") || kernel.has(HAS_UNIQUE_SUFFIX),
  };
}

/** Reads the plain binary form into the kernel's rows. */
export function readBinaryRows(kernel: SampleKernel, bytes: Uint8Array, onProgress?: OnProgress): SampleProfileTraits {
  const cursor = afterVersion(bytes);
  for (let figure = 0; figure < FIGURES_BEFORE_FUNCTION_COUNT; figure++) cursor.uleb64();
  const stated = cursor.uleb();
  for (let left = 3 * cursor.uleb(); left > 0; left--) cursor.uleb64();
  load(kernel, cursor.child(cursor.remaining), onProgress);
  kernel.exports.readNames();
  kernel.exports.readFunctions(false, false);
  // This form has no sizes, so only the summary shows a cut between two functions.
  const found = kernel.exports.inputFunctions();
  if (found < stated) {
    throw cursor.error("truncated", `truncated: the file ends after ${found} of its ${stated} functions`, COPY_REMEDY);
  }
  return { ...noTraits(), uniqueSuffixes: kernel.has(HAS_UNIQUE_SUFFIX) };
}

function checkSections(sections: readonly SampleSection[]): void {
  if (sections.length > MAX_SECTIONS) {
    throw new FormatError({
      code: "limit",
      message: `there are ${sections.length} sections; the limit is ${MAX_SECTIONS}`,
    });
  }
  if (isOfRelease13(sections) && sections.some(({ flags }) => flags.includes("context") || flags.includes("probe"))) {
    throw new FormatError({
      code: "unsupported-version",
      message: "probe-based and context-sensitive profiles in the layout of LLVM 13 are not supported",
      remedy: "Convert it with `llvm-profdata merge --sample --text` of LLVM 13.",
    });
  }
}

function checkNothingFollows(bytes: Uint8Array, sections: readonly SampleSection[]): void {
  const end = Math.max(0, ...sections.map(({ byteOffset, byteLength }) => byteOffset + byteLength));
  if (end > 0 && bytes.subarray(end).some((byte) => byte !== 0)) {
    const remedy = "Binary sample profiles cannot be joined with cat. Merge them as separate inputs.";
    throw new Cursor(bytes)
      .seek(end)
      .error("malformed", `${bytes.length - end} more bytes follow the sample profile`, remedy);
  }
}

function openSection(bytes: Uint8Array, { name, flags, byteOffset, byteLength }: SampleSection): Cursor {
  const cursor = new Cursor(bytes).seek(byteOffset).child(byteLength);
  if (!flags.includes("compressed")) return cursor;
  const plainByteLength = cursor.uleb();
  const plain = decompress("zlib", cursor.bytes(cursor.uleb(), name), plainByteLength, { byteOffset });
  return new Cursor(plain, { section: `the decompressed ${name}` });
}

function load(kernel: SampleKernel, { data, baseOffset, section }: Cursor, onProgress: OnProgress | undefined): void {
  kernel.load({
    bytes: data,
    onProgress,
    locate: (details, at) => ({ ...details, byteOffset: baseOffset + at, section }),
  });
}
