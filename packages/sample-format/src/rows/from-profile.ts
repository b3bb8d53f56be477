import type { SampleProfile, Samples } from "../model.js";
import { BODY, CALLER, FUNCTION, HEAD, INLINEE, ROOT, SYMBOL, SYMBOL_HASH, TARGET, VTABLE } from "./constants.js";
import type { SampleKernel } from "./sample-kernel.js";

/** Makes a profile the kernel's latest input, as if it had been read. */
export function loadRows(kernel: SampleKernel, { functions, symbols, symbolHashes = [] }: SampleProfile): void {
  const { appendRow, beginProfile, setMetadata } = kernel.exports;

  function appendSamples(kind: number, parent: number, line: number, discriminator: number, samples: Samples): number {
    const row = appendRow(kind, parent, kernel.idOf(samples.name), line, discriminator, samples.total);
    setMetadata(row, samples.checksum, samples.attributes);
    for (const sample of samples.body) {
      const sampleRow = appendRow(BODY, row, 0, sample.line, sample.discriminator, sample.count);
      for (const { name, count } of sample.targets) appendRow(TARGET, sampleRow, kernel.idOf(name), 0, 0, count);
    }
    for (const inlinee of samples.inlinees) appendSamples(INLINEE, row, inlinee.line, inlinee.discriminator, inlinee);
    for (const vtable of samples.vtables ?? []) {
      appendRow(VTABLE, row, kernel.idOf(vtable.name), vtable.line, vtable.discriminator, vtable.count);
    }
    return row;
  }

  beginProfile(false);
  for (const entry of functions) {
    let caller = ROOT;
    for (const { name, line, discriminator } of entry.callers)
      caller = appendRow(CALLER, caller, kernel.idOf(name), line, discriminator, 0n);
    appendRow(HEAD, appendSamples(FUNCTION, caller, 0, 0, entry), 0, 0, 0, entry.head);
  }
  for (const symbol of symbols) appendRow(SYMBOL, ROOT, kernel.idOf(symbol), 0, 0, 0n);
  for (const hash of symbolHashes)
    appendRow(SYMBOL_HASH, ROOT, 0, Number(hash & 0xffff_ffffn), Number(hash >> 32n), 0n);
}
