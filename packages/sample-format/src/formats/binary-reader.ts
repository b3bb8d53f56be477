import { Cursor, FormatError } from "@profkit/primitives";
import { decompress } from "@profkit/primitives/compression";
import {
  type CallTarget,
  type ContextFrame,
  emptyProfile,
  type FunctionSamples,
  type InlineeSamples,
  LINE_TOO_LARGE,
  MAX_INLINE_DEPTH,
  MAX_LINE,
  NO_CALLERS,
  NO_TARGETS,
  newFunction,
  newInlinee,
  type SampleProfile,
  type Samples,
} from "../model.js";
import { decodeNames, hasUniqueSuffix } from "../names.js";
import { normalizeFunctions } from "../normalize.js";
import { compareCallSites } from "../order.js";
import { countOf } from "./counts.js";
import {
  afterVersion,
  COPY_REMEDY,
  hasContextTable,
  type OnProgress,
  readSampleSections,
  type SampleSection,
} from "./layout.js";

type Context = Pick<FunctionSamples, "name" | "callers">;

const FIGURES_BEFORE_FUNCTION_COUNT = 4;
const MAX_SECTIONS = 64;
const MAX_RESERVED_ITEMS = 64;

export function readSampleExtbinary(bytes: Uint8Array, onProgress?: OnProgress): SampleProfile {
  const sections = readSampleSections(bytes);
  if (sections.length > MAX_SECTIONS) {
    throw new FormatError({
      code: "limit",
      message: `there are ${sections.length} sections; the limit is ${MAX_SECTIONS}`,
    });
  }
  if (
    !hasContextTable(sections) &&
    sections.some(({ flags }) => flags.includes("context") || flags.includes("probe"))
  ) {
    throw new FormatError({
      code: "unsupported-version",
      message: "probe-based and context-sensitive profiles in the layout of LLVM 13 are not supported",
      remedy: "Convert it with `llvm-profdata merge --sample --text` of LLVM 13.",
    });
  }
  const reader = new BinaryReader(onProgress);
  for (const section of sections) {
    if (section.byteLength > 0) reader.readSection(section, openSection(bytes, section));
  }
  const end = Math.max(0, ...sections.map(({ byteOffset, byteLength }) => byteOffset + byteLength));
  if (end > 0 && bytes.subarray(end).some((byte) => byte !== 0)) {
    const remedy = "Binary sample profiles cannot be joined with cat. Merge them as separate inputs.";
    throw new Cursor(bytes)
      .seek(end)
      .error("malformed", `${bytes.length - end} more bytes follow the sample profile`, remedy);
  }
  return reader.finish();
}

export function readSampleBinary(bytes: Uint8Array, onProgress?: OnProgress): SampleProfile {
  const cursor = afterVersion(bytes);
  for (let figure = 0; figure < FIGURES_BEFORE_FUNCTION_COUNT; figure++) cursor.uleb64();
  const stated = cursor.uleb();
  for (let left = 3 * readLength(cursor, "cutoffs"); left > 0; left--) cursor.uleb64();
  const reader = new BinaryReader(onProgress);
  reader.readNames(cursor);
  // This form has no sizes, so only the summary shows a cut between two functions.
  const found = reader.readFunctions(cursor);
  if (found < stated) {
    throw cursor.error("truncated", `truncated: the file ends after ${found} of its ${stated} functions`, COPY_REMEDY);
  }
  return reader.finish();
}

function openSection(bytes: Uint8Array, { name, flags, byteOffset, byteLength }: SampleSection): Cursor {
  const cursor = new Cursor(bytes).seek(byteOffset).child(byteLength);
  if (!flags.includes("compressed")) return cursor;
  const plainByteLength = cursor.uleb();
  const plain = decompress("zlib", cursor.bytes(cursor.uleb(), name), plainByteLength, { byteOffset });
  return new Cursor(plain, { section: `the decompressed ${name}` });
}

class BinaryReader {
  private readonly profile = emptyProfile();
  private names: string[] = [];
  private contexts: Context[] = [];
  /** The function of each index into the names or, if there are contexts, into those. */
  private readonly entries = new Map<number, FunctionSamples>();
  private readonly onProgress: OnProgress | undefined;

  constructor(onProgress: OnProgress | undefined) {
    this.onProgress = onProgress;
  }

  readSection({ name, flags }: SampleSection, cursor: Cursor): void {
    const { profile } = this;
    // The summary and the offsets follow from the rest, and are made anew when writing.
    if (name === "ProfileSummarySection") {
      if (flags.includes("vtables"))
        throw cursor.error("unsupported", "vtable counts in sample profiles are not supported");
      profile.partial = flags.includes("partial");
      profile.contextSensitive = flags.includes("context");
      profile.fsDiscriminators = flags.includes("fs-discriminator");
      profile.preInlined = flags.includes("preInlined");
    } else if (name === "NameTableSection") {
      if (flags.includes("md5")) this.readHashes(cursor, flags.includes("fixlenmd5"));
      else this.readNames(cursor);
      profile.uniqueSuffixes ||= flags.includes("uniq");
    } else if (name === "CSNameTableSection") {
      this.contexts = Array.from({ length: readLength(cursor, "contexts") }, () => this.readContext(cursor));
    } else if (name === "LBRProfileSection") {
      this.readFunctions(cursor);
    } else if (name === "ProfileSymbolListSection") {
      if (cursor.data.at(-1) !== 0)
        throw cursor.error("truncated", "truncated: the last symbol has no terminating NUL");
      profile.symbols = splitNames(cursor, cursor.remaining);
    } else if (name === "FunctionMetadata") {
      profile.probeBased = flags.includes("probe");
      while (!cursor.atEnd) this.readMetadata(cursor, this.entries.get(cursor.uleb()), flags.includes("attr"), 0);
    }
  }

  readNames(cursor: Cursor): void {
    const count = readLength(cursor, "names");
    let end = cursor.position;
    for (let left = count; left > 0; left--) {
      end = cursor.data.indexOf(0, end) + 1;
      if (end === 0) throw cursor.error("truncated", `truncated: the table ends before its ${count} names`);
    }
    this.names = splitNames(cursor, end - cursor.position);
    this.profile.uniqueSuffixes = hasUniqueSuffix(this.names);
  }

  /** Returns how many functions have been read. */
  readFunctions(cursor: Cursor): number {
    while (!cursor.atEnd) {
      this.onProgress?.(cursor.position, cursor.data.length);
      const head = readCount(cursor);
      const index = cursor.uleb();
      const samples = this.profile.contextSensitive
        ? this.contextAt(cursor, index)
        : newFunction(this.nameAt(cursor, index));
      samples.head = head;
      this.readSamples(cursor, samples, 0);
      if (this.entries.has(index)) throw cursor.error("malformed", `${samples.name} has two entries`);
      this.entries.set(index, samples);
    }
    return this.entries.size;
  }

  finish(): SampleProfile {
    return { ...this.profile, functions: normalizeFunctions([...this.entries.values()]) };
  }

  private readHashes(cursor: Cursor, fixedSize: boolean): void {
    this.names = Array.from(
      { length: readLength(cursor, "names") },
      () => `${fixedSize ? cursor.u64() : cursor.uleb64()}`,
    );
    this.profile.md5Names = true;
  }

  private readContext(cursor: Cursor): Context {
    const callers: ContextFrame[] = [];
    for (let left = readLength(cursor, "frames"); left > 0; left--) {
      callers.push({ name: this.readName(cursor), line: readU32(cursor), discriminator: readU32(cursor) });
    }
    const leaf = callers.pop();
    if (!leaf) throw cursor.error("malformed", "a context has no frames");
    return { name: leaf.name, callers: callers.length > 0 ? callers : NO_CALLERS };
  }

  private readSamples(cursor: Cursor, samples: Samples, depth: number): void {
    checkDepth(cursor, depth);
    samples.total = readCount(cursor);
    const counts = readLength(cursor, "counts");
    if (counts > 0) samples.body = listFor(counts);
    for (let i = 0; i < counts; i++) {
      samples.body[i] = {
        line: readLine(cursor),
        discriminator: readU32(cursor),
        count: readCount(cursor),
        targets: this.readTargets(cursor),
      };
    }
    const inlinees = readLength(cursor, "inlinees");
    if (inlinees > 0) samples.inlinees = listFor(inlinees);
    for (let i = 0; i < inlinees; i++) {
      const line = readLine(cursor);
      const discriminator = readU32(cursor);
      samples.inlinees[i] = newInlinee(this.readName(cursor), line, discriminator);
      this.readSamples(cursor, samples.inlinees[i], depth + 1);
    }
  }

  private readTargets(cursor: Cursor): readonly CallTarget[] {
    const length = readLength(cursor, "call targets");
    if (length === 0) return NO_TARGETS;
    const targets = listFor<CallTarget>(length);
    for (let i = 0; i < length; i++) targets[i] = { name: this.readName(cursor), count: readCount(cursor) };
    return targets;
  }

  /** Metadata may name a function that the file lacks; it is then read and dropped. */
  private readMetadata(cursor: Cursor, samples: Samples | undefined, hasAttributes: boolean, depth: number): void {
    checkDepth(cursor, depth);
    const checksum = this.profile.probeBased ? readCount(cursor) : 0n;
    const attributes = hasAttributes ? readU32(cursor) : 0;
    if (samples) {
      samples.checksum = checksum;
      samples.attributes = attributes;
    }
    if (this.profile.contextSensitive) return;
    const length = readLength(cursor, "inlinees");
    for (let index = 0; index < length; index++) {
      const site = { line: readU32(cursor), discriminator: readU32(cursor), name: this.readName(cursor) };
      this.readMetadata(cursor, samples && inlineeAt(samples, site, index), hasAttributes, depth + 1);
    }
  }

  private readName(cursor: Cursor): string {
    return this.nameAt(cursor, cursor.uleb());
  }

  private nameAt(cursor: Cursor, index: number): string {
    if (index < this.names.length) return this.names[index];
    throw cursor.error("malformed", `name ${index} is used, but the table has ${this.names.length}`);
  }

  private contextAt(cursor: Cursor, index: number): FunctionSamples {
    if (index < this.contexts.length) return newFunction(this.contexts[index].name, this.contexts[index].callers);
    throw cursor.error("malformed", `context ${index} is used, but the table has ${this.contexts.length}`);
  }
}

// Writers list the inlinees in the same order in both sections, so the search is seldom needed.
function inlineeAt({ inlinees }: Samples, site: ContextFrame, likelyIndex: number): InlineeSamples | undefined {
  if (likelyIndex < inlinees.length && compareCallSites(inlinees[likelyIndex], site) === 0)
    return inlinees[likelyIndex];
  return inlinees.find((inlinee) => compareCallSites(inlinee, site) === 0);
}

function splitNames(cursor: Cursor, byteLength: number): string[] {
  const place = { byteOffset: cursor.fileOffset, section: cursor.section };
  return decodeNames(cursor.bytes(byteLength), place).split("\0").slice(0, -1);
}

function checkDepth(cursor: Cursor, depth: number): void {
  if (depth > MAX_INLINE_DEPTH) throw cursor.error("limit", `inlinees nest more than ${MAX_INLINE_DEPTH} deep`);
}

/** The length of a list, each of whose items takes a byte or more. */
function readLength(cursor: Cursor, what: string): number {
  const length = cursor.uleb();
  cursor.need(length, what);
  return length;
}

// Most lists are short, and `push` would give each room for 17. A long one grows as its items prove to be there.
function listFor<Item>(length: number): Item[] {
  return new Array<Item>(Math.min(length, MAX_RESERVED_ITEMS));
}

function readLine(cursor: Cursor): number {
  const line = cursor.uleb();
  if (line > MAX_LINE) throw cursor.error("malformed", LINE_TOO_LARGE);
  return line;
}

function readU32(cursor: Cursor): number {
  const value = cursor.uleb();
  if (value > 0xffff_ffff) throw cursor.error("malformed", "a location or attribute does not fit in 32 bits");
  return value;
}

// A `number` adds up 53 bits exactly, and far faster than a `bigint`.
function readCount(cursor: Cursor): bigint {
  const { data, position } = cursor;
  const end = Math.min(position + 8, data.length);
  for (let at = position, value = 0, scale = 1; at < end; at++, scale *= 0x80) {
    value += (data[at] & 0x7f) * scale;
    if (data[at] < 0x80 && value <= Number.MAX_SAFE_INTEGER) {
      cursor.position = at + 1;
      return countOf(value);
    }
  }
  return cursor.uleb64();
}
