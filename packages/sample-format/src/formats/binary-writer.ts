import { nameHash } from "@profkit/llvm-support";
import { ByteWriter, compareU64 } from "@profkit/primitives";
import { compressZlib } from "@profkit/primitives/compression";
import { hasAnywhere, type SampleProfile } from "../model.js";
import { hasUniqueSuffix } from "../names.js";
import { sortNames } from "../order.js";
import {
  flagBits,
  MAGIC,
  SECTION_ENTRY_BYTES,
  SECTIONS,
  type SectionFlag,
  type SectionName,
  VERSION,
} from "./layout.js";
import { PartWriter, writeStrings } from "./part-writer.js";

const ZLIB_LEVEL = 9;
const TABLE_ORDER = Object.keys(SECTIONS) as SectionName[];

/** How the extbinary form is laid out. */
export interface ExtbinaryLayout {
  readonly compress: boolean;
  readonly withContextTable: boolean;
  readonly splitLayout: boolean;
  readonly vtables: boolean;
}

interface Section {
  readonly name: SectionName;
  readonly flags: Partial<Record<SectionFlag, boolean>>;
  readonly content: Uint8Array;
}

export function writeSampleBinary(profile: SampleProfile): Uint8Array {
  const out = startFile(MAGIC.binary);
  const parts = new PartWriter(profile, false);
  parts.writeSummary(out);
  parts.writeNames(out);
  parts.writeFunctions(out, parts.functions);
  return out.finish();
}

export function writeSampleExtbinary(profile: SampleProfile, layout: ExtbinaryLayout): Uint8Array {
  const sections = sectionsOf(profile, layout);
  // A reader needs the offsets before the functions. The second half of a split file follows the first.
  const rankOf = ({ name, flags }: Section): number =>
    flags.flat ? TABLE_ORDER.indexOf("LBRProfileSection") + TABLE_ORDER.indexOf(name) / 10 : TABLE_ORDER.indexOf(name);
  const table = sections.toSorted((a, b) => rankOf(a) - rankOf(b));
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

/** In the order in which they lie in the file. */
function sectionsOf(profile: SampleProfile, { withContextTable, splitLayout, vtables }: ExtbinaryLayout): Section[] {
  const sections: Section[] = [];
  function section(name: SectionName, flags: Section["flags"], write: (out: ByteWriter) => void): void {
    const out = new ByteWriter();
    write(out);
    sections.push({ name, flags, content: out.finish() });
  }

  const parts = new PartWriter(profile, vtables);
  const {
    partial,
    contextSensitive: context,
    preInlined,
    fsDiscriminators,
    md5Names: md5,
    probeBased: probe,
  } = profile;
  const uniq = profile.uniqueSuffixes || hasUniqueSuffix(parts.names.keys());
  const attr = context || preInlined || hasAnywhere(profile, ({ attributes }) => attributes !== 0);
  const symbols = (): void =>
    section("ProfileSymbolListSection", { md5: Boolean(profile.symbolHashes?.length) }, (out) =>
      writeSymbols(out, profile),
    );
  section(
    "ProfileSummarySection",
    { partial, context, preInlined, vtables, "fs-discriminator": fsDiscriminators },
    (out) => parts.writeSummary(out),
  );
  section("NameTableSection", { md5, fixlenmd5: md5, uniq }, (out) => parts.writeNames(out));
  if (splitLayout) {
    for (const flat of [false, true]) {
      const half = parts.functions.filter(({ inlinees }) => flat === (inlinees.length === 0));
      section("LBRProfileSection", { flat }, (out) => parts.writeFunctions(out, half));
      section("FuncOffsetTableSection", { flat }, (out) => parts.writeOffsets(out, half));
    }
    symbols();
  } else {
    if (withContextTable) section("CSNameTableSection", {}, (out) => parts.writeContexts(out));
    section("LBRProfileSection", {}, (out) => parts.writeFunctions(out, parts.functions));
    symbols();
    section("FuncOffsetTableSection", { ordered: context }, (out) => parts.writeOffsets(out, parts.functions));
  }
  section("FunctionMetadata", { probe, attr }, (out) => parts.writeAllMetadata(out, attr));
  return sections;
}

/** A list with any hash is all hashes: a search tree, level by level, in which the children of `i` are `2i + 1` and `2i + 2`. */
function writeSymbols(out: ByteWriter, { symbols, symbolHashes = [] }: SampleProfile): void {
  if (symbolHashes.length === 0) {
    writeStrings(out, sortNames([...symbols], false));
    return;
  }
  const rising = [...new Set([...symbolHashes, ...symbols.map(nameHash)])].sort(compareU64);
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
