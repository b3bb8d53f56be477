import { readJoinedNames, splitNameBlobs } from "@profkit/llvm-support";
import type { Cursor } from "@profkit/primitives";
import { COLUMN } from "../table-columns.js";
import type { TableKernel } from "../table-kernel.js";

const BATCH_NAMES = 512;
// What a header claims beyond this is not reserved ahead.
const MAX_RESERVED_BYTES = 2 ** 26;

/** The kernel's copy of each name, by hash. It outlives the inputs, and spares decoding names that are known. */
export class NameTable {
  readonly address: number;
  private readonly kernel: TableKernel;
  private readonly buffer: number;
  private readonly blobsSeen = new Set<number>();

  constructor(kernel: TableKernel, arena: number) {
    this.kernel = kernel;
    this.address = kernel.exports.newNameTable(arena);
    this.buffer = kernel.exports.newVector(arena);
  }

  /**
   * Names a table's rows, decoding only as much of the names section as that takes. Returns how many rows have a name,
   * which are all up to the first whose name is missing.
   */
  nameRows(table: number, rowCount: number, section: Cursor): number {
    const { kernel, address } = this;
    let named = kernel.exports.nameRows(address, table);
    if (named === rowCount) return named;
    const blobs = splitNameBlobs(section.seek(0));
    const plainSize = blobs.reduce((sum, blob) => sum + blob.uleb(), 0);
    kernel.exports.expectNames(address, rowCount, Math.min(plainSize, MAX_RESERVED_BYTES));
    // Binaries share objects, so the blobs that look familiar come last.
    const isSeen = blobs.map((blob) => this.blobsSeen.has(fingerprintOf(blob)));
    for (const blob of [...blobs.filter((_, at) => !isSeen[at]), ...blobs.filter((_, at) => isSeen[at])]) {
      kernel.fill(this.buffer, readJoinedNames(blob.seek(0)));
      kernel.exports.learnJoinedNames(address, this.buffer);
      this.blobsSeen.add(fingerprintOf(blob));
      named = kernel.exports.nameRows(address, table);
      if (named === rowCount) break;
    }
    return named;
  }

  /** Gives the last rows of a table, which have neither yet, these names and their hashes. */
  giveNames(table: number, names: readonly Uint8Array[]): void {
    const { kernel, address } = this;
    kernel.exports.expectNames(address, names.length, Math.min(byteLengthOf(names), MAX_RESERVED_BYTES));
    kernel.withArena((arena) => {
      const lengthsVector = kernel.exports.newVector(arena);
      for (let first = 0; first < names.length; first += BATCH_NAMES) {
        kernel.fill(lengthsVector, this.pack(names.slice(first, first + BATCH_NAMES)));
        kernel.exports.learnPackedNames(address, this.buffer, lengthsVector, kernel.column(table, COLUMN.nameHashes));
      }
    });
    kernel.exports.nameRows(address, table);
  }

  /** Fills the buffer with names, and returns their lengths. */
  private pack(names: readonly Uint8Array[]): Uint32Array {
    const lengths = new Uint32Array(names.length);
    let at = this.kernel.exports.resizeVector(this.buffer, 0, byteLengthOf(names)) >>> 0;
    const { bytes } = this.kernel.instance;
    for (let i = 0; i < names.length; at += lengths[i++]) {
      bytes.set(names[i], at);
      lengths[i] = names[i].length;
    }
    return lengths;
  }
}

function byteLengthOf(names: readonly Uint8Array[]): number {
  let byteLength = 0;
  for (let i = 0; i < names.length; i++) byteLength += names[i].length;
  return byteLength;
}

// A compressed blob ends with a checksum of its names.
function fingerprintOf({ data, view }: Cursor): number {
  return data.length < 4 ? 0 : (data.length % 2 ** 20) * 2 ** 32 + view.getUint32(data.length - 4);
}
