import { ByteWriter } from "@profkit/primitives";
import type { SampleProfile, Samples } from "../model.js";
import { ALL_ENTRIES, FLAT_ENTRIES, NESTED_ENTRIES } from "../rows/constants.js";
import { loadRows } from "../rows/from-profile.js";
import type { SampleKernel } from "../rows/sample-kernel.js";
import { summaryOfRows } from "../summary.js";

const ENTRIES = { all: ALL_ENTRIES, nested: NESTED_ENTRIES, flat: FLAT_ENTRIES };
// Generous guesses of what writing takes. Pages cost nothing until they are touched.
const [ROW_WORKING_BYTES, FRAME_BYTES, MOST_EXPECTED_BYTES] = [220, 24, 2 ** 29];

/** The parts that the two binary forms are made of. */
export class PartWriter {
  readonly summary: Uint8Array;
  private readonly kernel: SampleKernel;
  private readonly profile: SampleProfile;
  private readonly output: number;

  constructor(kernel: SampleKernel, profile: SampleProfile) {
    this.kernel = kernel;
    this.profile = profile;
    // Each time that a large memory grows, V8 collects the whole heap, which holds the profile. So it grows once.
    const rowCount = profile.functions.reduce((sum, entry) => sum + expectedRows(entry), 0);
    const frameCount = profile.functions.reduce((sum, entry) => sum + entry.callers.length, 0);
    const expectedBytes = Math.min(ROW_WORKING_BYTES * rowCount + FRAME_BYTES * frameCount, MOST_EXPECTED_BYTES);
    kernel.kernel.scoped(() => kernel.kernel.allocate(expectedBytes));
    kernel.exports.reserveRows(Math.min(rowCount, MOST_EXPECTED_BYTES / ROW_WORKING_BYTES));
    loadRows(kernel, { functions: profile.functions, symbols: [] });
    const summary = kernel.kernel.scoped(() => summaryOfRows(kernel, profile));
    const { totalCount, maxCount, maxFunctionCount, counts, functions, cutoffs } = summary;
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

function expectedRows({ body, inlinees }: Samples): number {
  let count = body.length + 2;
  for (let index = 0; index < inlinees.length; index++) count += expectedRows(inlinees[index]);
  return count;
}
