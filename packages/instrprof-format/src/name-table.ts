import { nameHash, readNameBlobs, splitNameBlobs, storeNameHash } from "@profkit/llvm-support";
import { type Cursor, decodeText, U64Index } from "@profkit/primitives";
import type { InstrProfile } from "./profile.js";

const CHUNK_BYTES = 2 ** 18;

/** One compact copy of each name, by hash. It outlives the inputs, and spares decoding names that are known. */
export class NameTable {
  private readonly rows = new U64Index();
  private readonly names: Uint8Array[] = [];
  private readonly blobsSeen = new Set<number>();
  private chunk = new Uint8Array(0);
  private used = 0;

  get(hashLow: number, hashHigh: number): Uint8Array | undefined {
    const row = this.rows.get(hashLow, hashHigh);
    return row < 0 ? undefined : this.names[row];
  }

  /** The table's copy of a name. */
  intern(hashLow: number, hashHigh: number, name: Uint8Array): Uint8Array {
    const row = this.rows.add(hashLow, hashHigh, this.names.length);
    if (row === this.names.length) this.names.push(this.copy(name));
    return this.names[row];
  }

  reserve(nameCount: number): void {
    this.rows.reserve(nameCount);
  }

  /** Learns a names section, one blob a step. Binaries share objects, so the blobs that look familiar come last. */
  *learnBlobs(section: Cursor): Generator<void> {
    const blobs = splitNameBlobs(section);
    const isSeen = (blob: Cursor): number => Number(this.blobsSeen.has(fingerprintOf(blob)));
    // All names of the first binary are new, so what was inflated for them can be kept as it is.
    const isFirst = this.names.length === 0;
    for (const blob of blobs.sort((a, b) => isSeen(a) - isSeen(b))) {
      const names = readNameBlobs(blob);
      this.addAll(names, isFirst && names[0]?.buffer !== section.data.buffer);
      this.blobsSeen.add(fingerprintOf(blob));
      yield;
    }
  }

  private addAll(names: readonly Uint8Array[], adopt: boolean): void {
    const hash = new Uint32Array(2);
    for (let i = 0; i < names.length; i++) {
      storeNameHash(names[i], hash, 0);
      const isNew = this.rows.add(hash[0], hash[1], this.names.length) === this.names.length;
      if (isNew) this.names.push(adopt ? names[i] : this.copy(names[i]));
    }
  }

  private copy(name: Uint8Array): Uint8Array {
    if (this.used + name.length > this.chunk.length) {
      this.chunk = new Uint8Array(Math.max(CHUNK_BYTES, name.length));
      this.used = 0;
    }
    this.chunk.set(name, this.used);
    this.used += name.length;
    return this.chunk.subarray(this.used - name.length, this.used);
  }
}

// A compressed blob ends with a checksum of its names.
function fingerprintOf({ data }: Cursor): number {
  return data.subarray(-4).reduce((sum, byte) => 256 * sum + byte, data.length % 2 ** 20);
}

/** Makes a function that names the hashes in a profile's value sites and traces. */
export function targetNamer(profile: InstrProfile): (hash: bigint) => string | undefined {
  const names = namesByHash(profile);
  return (hash: bigint): string | undefined => {
    const name = names.get(hash);
    return name && decodeText(name);
  };
}

export function namesByHash({ functions, vtableNames, targetNames }: InstrProfile): Map<bigint, Uint8Array> {
  const names = new Map([...vtableNames, ...targetNames].map((name) => [nameHash(name), name]));
  for (const [row, name] of functions.layout.names.entries()) names.set(functions.layout.nameHashes[row], name);
  return names;
}
