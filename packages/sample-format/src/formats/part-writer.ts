import { ByteWriter } from "@profkit/primitives";
import type { SampleProfile } from "../model.js";
import { ALL_ENTRIES, FLAT_ENTRIES, NESTED_ENTRIES } from "../rows/constants.js";
import { loadRows } from "../rows/from-profile.js";
import type { SampleKernel } from "../rows/sample-kernel.js";
import { summaryOfRows } from "../summary.js";

const ENTRIES = { all: ALL_ENTRIES, nested: NESTED_ENTRIES, flat: FLAT_ENTRIES };

/** The parts that the two binary forms are made of. */
export class PartWriter {
  readonly summary: Uint8Array;
  private readonly kernel: SampleKernel;
  private readonly profile: SampleProfile;
  private readonly output: number;

  constructor(kernel: SampleKernel, profile: SampleProfile) {
    this.kernel = kernel;
    this.profile = profile;
    loadRows(kernel, { functions: profile.functions, symbols: [] });
    const { totalCount, maxCount, maxFunctionCount, counts, functions, cutoffs } = summaryOfRows(kernel, profile);
    const rows = cutoffs.flatMap((cutoff) => [cutoff.perMillion, cutoff.minCount, cutoff.counts]);
    const out = new ByteWriter();
    for (const figure of [totalCount, maxCount, maxFunctionCount, counts, functions, cutoffs.length, ...rows])
      out.uleb(figure);
    this.summary = out.finish();
    this.output = kernel.exports.beginWriting(profile.contextSensitive, profile.md5Names);
  }

  names(): Uint8Array {
    return this.taken(this.kernel.exports.writeNames(this.profile.md5Names));
  }

  contexts(): Uint8Array {
    return this.taken(this.kernel.exports.writeContexts());
  }

  functions(which: keyof typeof ENTRIES, withVtables: boolean): Uint8Array {
    return this.taken(this.kernel.exports.writeFunctions(ENTRIES[which], withVtables));
  }

  /** Of functions that have been written. */
  offsets(which: keyof typeof ENTRIES): Uint8Array {
    return this.taken(this.kernel.exports.writeOffsets(ENTRIES[which]));
  }

  metadata(withAttributes: boolean): Uint8Array {
    return this.taken(this.kernel.exports.writeAllMetadata(this.profile.probeBased, withAttributes));
  }

  private taken(byteLength: number): Uint8Array {
    return this.kernel.kernel.view(Uint8Array, this.output, byteLength >>> 0).slice();
  }
}
