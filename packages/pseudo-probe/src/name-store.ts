const SLAB_BYTES = 2 ** 20;
const SLAB_STRIDE = 2 ** 32;

/** Holds the bytes of names. */
export interface NameStore {
  readonly slabs: readonly Uint8Array[];
  /** Takes the name that is at `byteOffset` of the section, and at `start` of `data`. */
  add(data: Uint8Array, start: number, byteLength: number, byteOffset: number): number;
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
    slabs: [section],
  };
}

/** Copies names end to end into slabs, so that the section is read once and nothing is moved as the store grows. */
export class OwnedNames implements NameStore {
  readonly slabs: Uint8Array[] = [new Uint8Array(0)];
  #used = 0;

  add(data: Uint8Array, start: number, byteLength: number): number {
    let slab = this.slabs[this.slabs.length - 1];
    if (this.#used + byteLength > slab.length) {
      slab = new Uint8Array(Math.max(byteLength, Math.min(2 * slab.length, SLAB_BYTES)));
      this.slabs.push(slab);
      this.#used = 0;
    }
    const at = this.#used;
    slab.set(data.subarray(start, start + byteLength), at);
    this.#used += byteLength;
    return (this.slabs.length - 1) * SLAB_STRIDE + at;
  }
}
