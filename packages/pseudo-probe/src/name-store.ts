const SLAB_BYTES = 2 ** 20;
const SLAB_STRIDE = 2 ** 32;

/** Holds the bytes of names. A name is found by the `place` that `add` returned, and by its length. */
export interface NameStore {
  /** Takes the name that is at `byteOffset` of the section, and at `start` of `data`. */
  add(data: Uint8Array, start: number, byteLength: number, byteOffset: number): number;
  get(place: number, byteLength: number): Uint8Array;
}

/** Leaves names where they are, in the whole section's bytes. */
export function borrowedNames(section: Uint8Array): NameStore {
  return {
    add: (_data: Uint8Array, _start: number, _byteLength: number, byteOffset: number): number => byteOffset,
    get: (place: number, byteLength: number): Uint8Array => section.subarray(place, place + byteLength),
  };
}

/** Copies names end to end into slabs, so that the section is read once and nothing is moved as the store grows. */
export class OwnedNames implements NameStore {
  readonly #slabs: Uint8Array[] = [new Uint8Array(0)];
  #used = 0;

  add(data: Uint8Array, start: number, byteLength: number): number {
    let slab = this.#slabs[this.#slabs.length - 1];
    if (this.#used + byteLength > slab.length) {
      slab = new Uint8Array(Math.max(byteLength, Math.min(2 * slab.length, SLAB_BYTES)));
      this.#slabs.push(slab);
      this.#used = 0;
    }
    const at = this.#used;
    slab.set(data.subarray(start, start + byteLength), at);
    this.#used += byteLength;
    return (this.#slabs.length - 1) * SLAB_STRIDE + at;
  }

  get(place: number, byteLength: number): Uint8Array {
    const at = place % SLAB_STRIDE;
    return this.#slabs[Math.floor(place / SLAB_STRIDE)].subarray(at, at + byteLength);
  }
}
