import { nameHash } from "@profkit/llvm-support";
import { ByteWriter, compareU64, FormatError } from "@profkit/primitives";
import { compressZlib } from "@profkit/primitives/compression";
import type { SampleProfile } from "../model.js";
import { sortNames } from "../order.js";
import { HAS_ATTRIBUTES, HAS_UNIQUE_SUFFIX, HAS_VTABLES } from "../rows/constants.js";
import { unwritableName } from "../rows/faults.js";
import { SampleKernel } from "../rows/sample-kernel.js";
import {
  flagBits,
  MAGIC,
  SECTION_ENTRY_BYTES,
  SECTIONS,
  type SectionFlag,
  type SectionName,
  VERSION,
} from "./layout.js";
import { PartWriter } from "./part-writer.js";

const ZLIB_LEVEL = 9;
const TABLE_ORDER = Object.keys(SECTIONS) as SectionName[];

/** How the extbinary form is laid out. */
export interface ExtbinaryLayout {
  readonly compress: boolean;
  readonly withContextTable: boolean;
  readonly splitLayout: boolean;
  /** Whether there is room for vtable counts even if the profile has none. */
  readonly vtables: boolean;
}

interface Section {
  readonly name: SectionName;
  readonly flags: Partial<Record<SectionFlag, boolean>>;
  readonly content: Uint8Array;
}

export function writeSampleBinary(profile: SampleProfile): Uint8Array {
  const out = startFile(MAGIC.binary);
  SampleKernel.borrowed((kernel) => {
    const parts = new PartWriter(kernel, profile);
    for (const part of [parts.summary, parts.names(), parts.functions("all", false)]) out.bytes(part);
  });
  return out.finish();
}

export function writeSampleExtbinary(profile: SampleProfile, layout: ExtbinaryLayout): Uint8Array {
  const sections = SampleKernel.borrowed((kernel) => sectionsOf(kernel, profile, layout));
  const table = sections.toSorted(
    (a, b) => groupOf(a) - groupOf(b) || TABLE_ORDER.indexOf(a.name) - TABLE_ORDER.indexOf(b.name),
  );
  const out = startFile(MAGIC.extbinary);
  out.u64(table.length);
  const tableOffset = out.zeros(table.length * SECTION_ENTRY_BYTES);
  for (const section of sections) {
    const { name, flags, content } = section;
    const byteOffset = out.byteLength;
    out.bytes(layout.compress && content.length > 0 ? compressed(content) : content);
    const setFlags = Object.entries({ ...flags, compressed: layout.compress }).flatMap(([flag, set]) =>
      set ? [flag as SectionFlag] : [],
    );
    const entry = [SECTIONS[name], flagBits(name, setFlags), byteOffset, out.byteLength - byteOffset];
    const entryOffset = tableOffset + table.indexOf(section) * SECTION_ENTRY_BYTES;
    for (const [field, value] of entry.entries()) out.patchU64(entryOffset + 8 * field, value);
  }
  return out.finish();
}

/** In the table, the flat half of a split file comes straight after the other half. */
function groupOf({ name, flags }: Section): number {
  return TABLE_ORDER.indexOf(flags.flat ? "LBRProfileSection" : name) + (flags.flat ? 0.5 : 0);
}

/** In the order in which they lie in the file. */
function sectionsOf(kernel: SampleKernel, profile: SampleProfile, layout: ExtbinaryLayout): Section[] {
  const section = (name: SectionName, flags: Section["flags"], content: Uint8Array): Section => ({
    name,
    flags,
    content,
  });
  const parts = new PartWriter(kernel, profile);
  const {
    partial,
    contextSensitive: context,
    preInlined,
    fsDiscriminators,
    md5Names: md5,
    probeBased: probe,
  } = profile;
  const uniq = profile.uniqueSuffixes || kernel.has(HAS_UNIQUE_SUFFIX);
  const attr = context || preInlined || kernel.has(HAS_ATTRIBUTES);
  const vtables = layout.vtables || kernel.has(HAS_VTABLES);
  const symbols = symbolSection(profile);
  const half = (which: "nested" | "flat"): Section[] => [
    section("LBRProfileSection", { flat: which === "flat" }, parts.functions(which, vtables)),
    section("FuncOffsetTableSection", { flat: which === "flat" }, parts.offsets(which)),
  ];
  const whole = (): Section[] => [
    ...(layout.withContextTable ? [section("CSNameTableSection", {}, parts.contexts())] : []),
    section("LBRProfileSection", {}, parts.functions("all", vtables)),
    symbols,
    section("FuncOffsetTableSection", { ordered: context }, parts.offsets("all")),
  ];
  return [
    section(
      "ProfileSummarySection",
      { partial, context, preInlined, vtables, "fs-discriminator": fsDiscriminators },
      parts.summary,
    ),
    section("NameTableSection", { md5, fixlenmd5: md5, uniq }, parts.names()),
    ...(layout.splitLayout ? [...half("nested"), ...half("flat"), symbols] : whole()),
    section("FunctionMetadata", { probe, attr }, parts.metadata(attr)),
  ];
}

/** A list with any hash is all hashes. */
function symbolSection({ symbols, symbolHashes = [] }: SampleProfile): Section {
  const out = new ByteWriter();
  const md5 = symbolHashes.length > 0;
  if (md5) writeSearchTree(out, [...symbolHashes, ...symbols.map(nameHash)]);
  for (const name of md5 ? [] : sortNames([...symbols])) {
    if (name.includes("\0")) throw new FormatError(unwritableName(name));
    out.text(`${name}\0`);
  }
  return { name: "ProfileSymbolListSection", flags: { md5 }, content: out.finish() };
}

/** Level by level: the children of node `i` are `2i + 1` and `2i + 2`. */
function writeSearchTree(out: ByteWriter, hashes: readonly bigint[]): void {
  const rising = [...new Set(hashes)].sort(compareU64);
  const tree = out.zeros(8 * rising.length);
  let next = 0;
  const fill = (node: number): void => {
    if (node >= rising.length) return;
    fill(2 * node + 1);
    out.patchU64(tree + 8 * node, rising[next++]);
    fill(2 * node + 2);
  };
  fill(0);
}

function startFile(magic: bigint): ByteWriter {
  const out = new ByteWriter();
  out.uleb(magic);
  out.uleb(VERSION);
  return out;
}

function compressed(plain: Uint8Array): Uint8Array {
  const packed = compressZlib(plain, ZLIB_LEVEL);
  const out = new ByteWriter();
  out.uleb(plain.length);
  out.uleb(packed.length);
  out.bytes(packed);
  return out.finish();
}
