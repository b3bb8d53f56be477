import { NO_CALLERS, type SampleProfile, type Samples, sharedDepth } from "../model.js";
import { BODY, CALLER, FUNCTION, HEAD, INLINEE, ROOT, SYMBOL, SYMBOL_HASH, TARGET, VTABLE } from "./constants.js";
import type { SampleKernel } from "./sample-kernel.js";

/**
 * Makes a profile the kernel's latest input. A function's row is followed by its head count, and that or an inlinee's row
 * by its counts, its inlinees and its vtables.
 */
export function loadRows(
  kernel: SampleKernel,
  { functions, symbols, symbolHashes = [] }: Pick<SampleProfile, "functions" | "symbols" | "symbolHashes">,
): void {
  const { appendRow, beginProfile, setMetadata } = kernel.exports;

  function appendContents(row: number, samples: Samples): void {
    if (samples.checksum !== 0n || samples.attributes !== 0) setMetadata(row, samples.checksum, samples.attributes);
    // An iterator for each of these short lists would cost more than their items do.
    const { body, inlinees } = samples;
    for (let index = 0; index < body.length; index++) {
      const { line, discriminator, count, targets } = body[index];
      const sampleRow = appendRow(BODY, row, 0, line, discriminator, count);
      for (let at = 0; at < targets.length; at++) {
        appendRow(TARGET, sampleRow, kernel.idOf(targets[at].name), 0, 0, targets[at].count);
      }
    }
    for (let index = 0; index < inlinees.length; index++) {
      const inlinee = inlinees[index];
      appendContents(
        appendRow(INLINEE, row, kernel.idOf(inlinee.name), inlinee.line, inlinee.discriminator, inlinee.total),
        inlinee,
      );
    }
    if (!samples.vtables) return;
    for (const vtable of samples.vtables) {
      appendRow(VTABLE, row, kernel.idOf(vtable.name), vtable.line, vtable.discriminator, vtable.count);
    }
  }

  beginProfile(false);
  /** The root, then the row of each caller in `previous`. */
  const path = [ROOT];
  let previous = NO_CALLERS;
  for (const entry of functions) {
    const { callers } = entry;
    for (let depth = sharedDepth(callers, previous); depth < callers.length; depth++) {
      const { name, line, discriminator } = callers[depth];
      path[depth + 1] = appendRow(CALLER, path[depth], kernel.idOf(name), line, discriminator, 0n);
    }
    previous = callers;
    const row = appendRow(FUNCTION, path[callers.length], kernel.idOf(entry.name), 0, 0, entry.total);
    appendRow(HEAD, row, 0, 0, 0, entry.head);
    appendContents(row, entry);
  }
  for (const symbol of symbols) appendRow(SYMBOL, ROOT, kernel.idOf(symbol), 0, 0, 0n);
  for (const hash of symbolHashes)
    appendRow(SYMBOL_HASH, ROOT, 0, Number(hash & 0xffff_ffffn), Number(hash >> 32n), 0n);
}
