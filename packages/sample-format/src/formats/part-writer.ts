import { type ByteWriter, compareU64, FormatError } from "@profkit/primitives";
import {
  type FunctionSamples,
  NO_CALLERS,
  NO_LOCATION,
  type SampleLocation,
  type SampleProfile,
  type Samples,
  sharedDepth,
  type VtableCount,
} from "../model.js";
import { distinctNames } from "../names.js";
import { contextOrder, hottestFirst, hottestTargetsFirst, inFileOrder, runsByLocation, sortNames } from "../order.js";
import { summarizeSamples } from "../summary.js";

export function writeStrings(out: ByteWriter, strings: Iterable<string>): void {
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
  const indexes = new Map<T, number>();
  for (const item of items) indexes.set(item, indexes.size);
  return indexes;
}

/** The parts that the two binary forms are made of. */
export class PartWriter {
  readonly names: ReadonlyMap<string, number>;
  private readonly profile: SampleProfile;
  readonly functions: readonly FunctionSamples[];
  private readonly withVtables: boolean;
  private readonly contexts: ReadonlyMap<FunctionSamples, number>;
  private readonly offsets = new Map<FunctionSamples, number>();

  constructor(profile: SampleProfile, withVtables: boolean) {
    this.withVtables = withVtables;
    this.profile = profile;
    const { functions, contextSensitive, md5Names } = profile;
    const contexts = contextSensitive ? functions.toSorted(contextOrder(md5Names)) : [];
    this.functions = contextSensitive
      ? contexts.toSorted((a, b) => compareU64(b.total, a.total))
      : hottestFirst(profile);
    this.contexts = indexesOf(contexts);
    this.names = indexesOf(
      sortNames([...distinctNames(contextSensitive ? { ...profile, functions: contexts } : profile)], md5Names),
    );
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
    let previous = NO_CALLERS;
    let previousStart = 0;
    /** How many bytes the first so many frames of `previous` take. */
    const prefixBytes = [0];
    for (const { callers, name } of this.contexts.keys()) {
      out.uleb(callers.length + 1);
      const start = out.byteLength;
      const shared = sharedDepth(callers, previous);
      out.bytes(out.finish().subarray(previousStart, previousStart + prefixBytes[shared]));
      for (let depth = shared; depth < callers.length; depth++) {
        this.writeName(out, callers[depth].name);
        writeLocation(out, callers[depth]);
        prefixBytes[depth + 1] = out.byteLength - start;
      }
      this.writeName(out, name);
      writeLocation(out, NO_LOCATION);
      previous = callers;
      previousStart = start;
    }
  }

  writeFunctions(out: ByteWriter, functions: readonly FunctionSamples[]): void {
    for (const samples of functions) {
      this.offsets.set(samples, out.byteLength);
      out.uleb(samples.head);
      this.writeIdentity(out, samples);
      this.writeSamples(out, samples);
    }
  }

  // clang loads a function's contexts as one run of this table, so they must be in order.
  writeOffsets(out: ByteWriter, functions: readonly FunctionSamples[]): void {
    out.uleb(functions.length);
    for (const samples of this.profile.contextSensitive ? this.contexts.keys() : functions) {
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

  private writeSamples(out: ByteWriter, { total, body, inlinees, vtables }: Samples): void {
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
    if (this.withVtables) this.writeVtables(out, vtables ?? []);
  }

  private writeVtables(out: ByteWriter, vtables: readonly VtableCount[]): void {
    const sites = runsByLocation(inFileOrder(vtables, this.profile.md5Names));
    out.uleb(sites.length);
    for (const site of sites) {
      writeLocation(out, site[0]);
      out.uleb(site.length);
      for (const { name, count } of site) {
        this.writeName(out, name);
        out.uleb(count);
      }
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
