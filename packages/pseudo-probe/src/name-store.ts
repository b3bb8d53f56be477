const SLAB_BYTES = 2 ** 20;
const SLAB_STRIDE = 2 ** 32;

/** Holds the bytes of names. */
export interface NameStore {
  readonly slabs: readonly Uint8Array[];
  /** Whether it copies names from `data`, where they may then have been moved. If not, only `byteOffset` counts. */
  readonly copies: boolean;
  /** Takes the name that is at `byteOffset` of the section, and at `start` of `data`. */
  add(data: Uint8Array, start: number, byteLength: number, byteOffset: number): number;
  /** Must be called before `data` changes. */
  flush(data: Uint8Array): void;
}

/** The name at the `place` that `add` returned. */
export function nameAt(slabs: readonly Uint8Array[], place: number, byteLength: number): Uint8Array {
  const at = place % SLAB_STRIDE;
  return slabs[Math.floor(place / SLAB_STRIDE)].subarray(at, at + byteLength);
}

/** Leaves names where they are, in the whole section's bytes. */
export function borrowedNames(section: Uint8Array): NameStore {
  return {
    add: (_data: Uint8Array, _start: number, _byteLength: number, byteOffset: number): number => byteOffset,
    flush: (): void => {},
    slabs: [section],
    copies: false,
  };
}

/** Copies names end to end into slabs, so that the section is read once and nothing is moved as the store grows. */
export class OwnedNames implements NameStore {
  readonly slabs: Uint8Array[] = [];
  readonly copies = true;
  #slab = new Uint8Array(0);
  #used = 0;
  // The names that have their place and are yet to be copied: neighbours in the data.
  #runStart = 0;
  #runEnd = 0;

  add(data: Uint8Array, start: number, byteLength: number): number {
    const isFull = this.slabs.length === 0 || this.#used + byteLength > this.#slab.length;
    if (isFull || start !== this.#runEnd) {
      this.flush(data);
      this.#runStart = this.#runEnd = start;
    }
    if (isFull) {
      this.#slab = new Uint8Array(Math.max(byteLength, Math.min(2 * this.#slab.length, SLAB_BYTES)));
      this.slabs.push(this.#slab);
      this.#used = 0;
    }
    const place = (this.slabs.length - 1) * SLAB_STRIDE + this.#used;
    this.#runEnd += byteLength;
    this.#used += byteLength;
    return place;
  }

  flush(data: Uint8Array): void {
    const run = data.subarray(this.#runStart, this.#runEnd);
    this.#slab.set(run, this.#used - run.length);
    this.#runStart = this.#runEnd;
  }
}
