import { ByteWriter, FormatError } from "@profkit/primitives";
import { compressZlib } from "@profkit/primitives/compression";
import { type FunctionSamples, type SampleLocation, type SampleProfile, type Samples, visitSamples } from "../model.js";
import { distinctNames, hasUniqueSuffix } from "../names.js";
import { contextOrder, hottestFirst, hottestTargetsFirst, nameOrder } from "../order.js";
import { summarizeSamples } from "../summary.js";
import {
  flagBits,
  MAGIC,
  SECTION_ENTRY_BYTES,
  SECTIONS,
  type SectionFlag,
  type SectionName,
  VERSION,
} from "./layout.js";

const ZLIB_LEVEL = 9;
const TABLE_ORDER = Object.keys(SECTIONS) as SectionName[];

export function writeSampleBinary(profile: SampleProfile): Uint8Array {
  const out = startFile(MAGIC.binary);
  const parts = new PartWriter(profile);
  parts.writeSummary(out);
  parts.writeNames(out);
  parts.writeFunctions(out);
  return out.finish();
}

export function writeSampleExtbinary(
  profile: SampleProfile,
  { compress, withContextTable }: { readonly compress: boolean; readonly withContextTable: boolean },
): Uint8Array {
  const table = TABLE_ORDER.filter((name) => withContextTable || name !== "CSNameTableSection");
  const out = startFile(MAGIC.extbinary);
  out.u64(table.length);
  const tableOffset = out.zeros(table.length * SECTION_ENTRY_BYTES);

  function section(
    name: SectionName,
    flags: Partial<Record<SectionFlag, boolean>>,
    write: (out: ByteWriter) => void,
  ): void {
    const content = new ByteWriter();
    write(content);
    const byteOffset = out.byteLength;
    out.bytes(compress && content.byteLength > 0 ? compressed(content.finish()) : content.finish());
    const setFlags = Object.entries({ ...flags, compressed: compress }).flatMap(([flag, set]) =>
      set ? [flag as SectionFlag] : [],
    );
    const entry = [SECTIONS[name], flagBits(name, setFlags), byteOffset, out.byteLength - byteOffset];
    const entryOffset = tableOffset + table.indexOf(name) * SECTION_ENTRY_BYTES;
    for (const [field, value] of entry.entries()) out.patchU64(entryOffset + 8 * field, value);
  }

  const parts = new PartWriter(profile);
  const {
    partial,
    contextSensitive: context,
    preInlined,
    fsDiscriminators,
    md5Names: md5,
    probeBased: probe,
  } = profile;
  const uniq = profile.uniqueSuffixes || hasUniqueSuffix(parts.names.keys());
  const attr = context || preInlined || hasAttributes(profile);
  section("ProfileSummarySection", { partial, context, preInlined, "fs-discriminator": fsDiscriminators }, (to) =>
    parts.writeSummary(to),
  );
  section("NameTableSection", { md5, fixlenmd5: md5, uniq }, (to) => parts.writeNames(to));
  if (withContextTable) section("CSNameTableSection", {}, (to) => parts.writeContexts(to));
  section("LBRProfileSection", {}, (to) => parts.writeFunctions(to));
  section("ProfileSymbolListSection", {}, (to) => writeStrings(to, profile.symbols.toSorted()));
  section("FuncOffsetTableSection", { ordered: context }, (to) => parts.writeOffsets(to));
  section("FunctionMetadata", { probe, attr }, (to) => parts.writeAllMetadata(to, attr));
  return out.finish();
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

export function hasAttributes({ functions }: SampleProfile): boolean {
  let bits = 0;
  const collect = ({ attributes }: Samples): void => {
    bits |= attributes;
  };
  for (const samples of functions) visitSamples(samples, collect);
  return bits !== 0;
}

function writeStrings(out: ByteWriter, strings: Iterable<string>): void {
  for (const text of strings) {
    if (text.includes("\0")) {
      throw new FormatError({
        code: "unsupported",
        message: `a binary form cannot hold the name ${JSON.stringify(text)}`,
      });
    }
    out.text(text);
    out.u8(0);
  }
}

function writeLocation(out: ByteWriter, { line, discriminator }: SampleLocation): void {
  out.uleb(line);
  out.uleb(discriminator);
}

function indexesOf<T>(items: readonly T[]): Map<T, number> {
  return new Map(items.map((item, index) => [item, index]));
}

/** The parts that the two binary forms are made of. */
class PartWriter {
  readonly names: ReadonlyMap<string, number>;
  private readonly profile: SampleProfile;
  private readonly functions: readonly FunctionSamples[];
  private readonly contexts: ReadonlyMap<FunctionSamples, number>;
  private readonly offsets = new Map<FunctionSamples, number>();

  constructor(profile: SampleProfile) {
    this.profile = profile;
    this.functions = hottestFirst(profile);
    this.names = indexesOf([...distinctNames(profile)].sort(nameOrder(profile.md5Names)));
    this.contexts = indexesOf(profile.contextSensitive ? this.functions.toSorted(contextOrder(profile.md5Names)) : []);
  }

  writeSummary(out: ByteWriter): void {
    const { totalCount, maxCount, maxFunctionCount, counts, functions, cutoffs } = summarizeSamples(this.profile);
    const rows = cutoffs.flatMap((cutoff) => [cutoff.perMillion, cutoff.minCount, cutoff.counts]);
    for (const figure of [totalCount, maxCount, maxFunctionCount, counts, functions, cutoffs.length, ...rows])
      out.uleb(figure);
  }

  writeNames(out: ByteWriter): void {
    out.uleb(this.names.size);
    if (this.profile.md5Names) for (const name of this.names.keys()) out.u64(BigInt(name));
    else writeStrings(out, this.names.keys());
  }

  writeContexts(out: ByteWriter): void {
    out.uleb(this.contexts.size);
    for (const { callers, name } of this.contexts.keys()) {
      out.uleb(callers.length + 1);
      for (const frame of [...callers, { name, line: 0, discriminator: 0 }]) {
        this.writeName(out, frame.name);
        writeLocation(out, frame);
      }
    }
  }

  writeFunctions(out: ByteWriter): void {
    for (const samples of this.functions) {
      this.offsets.set(samples, out.byteLength);
      out.uleb(samples.head);
      this.writeIdentity(out, samples);
      this.writeSamples(out, samples);
    }
  }

  // clang loads a function's contexts as one run of this table, so they must be in order.
  writeOffsets(out: ByteWriter): void {
    out.uleb(this.functions.length);
    for (const samples of this.profile.contextSensitive ? this.contexts.keys() : this.functions) {
      this.writeIdentity(out, samples);
      out.uleb(this.offsets.get(samples) as number);
    }
  }

  writeAllMetadata(out: ByteWriter, withAttributes: boolean): void {
    if (!this.profile.probeBased && !withAttributes) return;
    for (const samples of this.functions) {
      this.writeIdentity(out, samples);
      this.writeMetadata(out, samples, withAttributes);
    }
  }

  private writeSamples(out: ByteWriter, { total, body, inlinees }: Samples): void {
    out.uleb(total);
    out.uleb(body.length);
    for (const sample of body) {
      writeLocation(out, sample);
      out.uleb(sample.count);
      out.uleb(sample.targets.length);
      for (const { name, count } of hottestTargetsFirst(sample.targets, this.profile.md5Names)) {
        this.writeName(out, name);
        out.uleb(count);
      }
    }
    out.uleb(inlinees.length);
    for (const inlinee of inlinees) {
      writeLocation(out, inlinee);
      this.writeName(out, inlinee.name);
      this.writeSamples(out, inlinee);
    }
  }

  private writeMetadata(out: ByteWriter, samples: Samples, withAttributes: boolean): void {
    if (this.profile.probeBased) out.uleb(samples.checksum);
    if (withAttributes) out.uleb(samples.attributes);
    if (this.profile.contextSensitive) {
      if (!samples.inlinees.some(({ checksum, attributes }) => checksum !== 0n || attributes !== 0)) return;
      throw new FormatError({
        code: "unsupported",
        message: `the extbinary form cannot hold the checksums of inlinees inside a context, as ${samples.name} has`,
        remedy: "Write the text form.",
      });
    }
    out.uleb(samples.inlinees.length);
    for (const inlinee of samples.inlinees) {
      writeLocation(out, inlinee);
      this.writeName(out, inlinee.name);
      this.writeMetadata(out, inlinee, withAttributes);
    }
  }

  private writeIdentity(out: ByteWriter, samples: FunctionSamples): void {
    if (this.profile.contextSensitive) out.uleb(this.contexts.get(samples) as number);
    else this.writeName(out, samples.name);
  }

  private writeName(out: ByteWriter, name: string): void {
    out.uleb(this.names.get(name) as number);
  }
}
