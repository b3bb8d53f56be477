import type { RecordDecoder } from "./record-decoder.js";

const MAX_DIGIT_BITS = 16;

/** Sorts runs of probe rows by address, keeping the file's order at each address. */
export class ClusterSorter {
  readonly #probes: RecordDecoder;
  readonly #hasDiscriminators: boolean;
  readonly #counts = new Uint32Array(2 ** MAX_DIGIT_BITS);
  // Copies of the run being sorted.
  #offset = new Uint32Array(0);
  #index = new Uint32Array(0);
  #type = new Uint8Array(0);
  #node = new Uint32Array(0);
  #discriminator = new Uint32Array(0);

  constructor(probes: RecordDecoder, hasDiscriminators: boolean) {
    this.#probes = probes;
    this.#hasDiscriminators = hasDiscriminators;
  }

  /** A radix sort whose digits are as wide as the run can pay for, so that most functions take one pass. */
  sort(start: number, end: number, largestOffset: number): void {
    if (this.#isSorted(start, end)) return;
    const bits = 32 - Math.clz32(largestOffset);
    if (end - start > this.#offset.length) this.#reserve(end - start);
    const passes = Math.ceil(bits / Math.min(MAX_DIGIT_BITS, 32 - Math.clz32(end - start) + 4));
    const digitBits = Math.ceil(bits / passes);
    const mask = (1 << digitBits) - 1;
    for (let shift = 0; shift < bits; shift += digitBits) {
      this.#sortByDigit(start, end, shift, mask, Math.min(mask, largestOffset >>> shift));
    }
  }

  #isSorted(start: number, end: number): boolean {
    const { offset } = this.#probes;
    let row = start + 1;
    while (row < end && offset[row - 1] <= offset[row]) row++;
    return row >= end;
  }

  #sortByDigit(start: number, end: number, shift: number, mask: number, largestDigit: number): void {
    const { offset, index, type, node, discriminator } = this.#probes;
    const counts = this.#counts;
    const offsets = this.#offset;
    const indexes = this.#index;
    const types = this.#type;
    const nodes = this.#node;
    const discriminators = this.#discriminator;
    const hasDiscriminators = this.#hasDiscriminators;
    const length = end - start;
    counts.fill(0, 0, largestDigit + 1);
    for (let i = 0, row = start; i < length; i++, row++) {
      offsets[i] = offset[row];
      indexes[i] = index[row];
      types[i] = type[row];
      nodes[i] = node[row];
      if (hasDiscriminators) discriminators[i] = discriminator[row];
      counts[(offsets[i] >>> shift) & mask]++;
    }
    for (let digit = 0, next = start; digit <= largestDigit; digit++) {
      const count = counts[digit];
      counts[digit] = next;
      next += count;
    }
    for (let i = 0; i < length; i++) {
      const row = counts[(offsets[i] >>> shift) & mask]++;
      offset[row] = offsets[i];
      index[row] = indexes[i];
      type[row] = types[i];
      node[row] = nodes[i];
      if (hasDiscriminators) discriminator[row] = discriminators[i];
    }
  }

  #reserve(rows: number): void {
    this.#offset = new Uint32Array(rows);
    this.#index = new Uint32Array(rows);
    this.#type = new Uint8Array(rows);
    this.#node = new Uint32Array(rows);
    this.#discriminator = new Uint32Array(rows);
  }
}
