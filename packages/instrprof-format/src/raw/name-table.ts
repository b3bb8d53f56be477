import { readJoinedNames, splitNameBlobs } from "@profkit/llvm-support";
import type { Cursor } from "@profkit/primitives";
import type { PackedNames } from "../layout.js";
import { COLUMN } from "../table-columns.js";
import type { TableKernel } from "../table-kernel.js";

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
  giveNames(table: number, { bytes, spans }: PackedNames): void {
    const { kernel, address } = this;
    kernel.withArena((arena) => {
      const spansVector = kernel.vectorOf(arena, spans);
      kernel.append(kernel.exports.bytesOfNames(address), bytes);
      const hashes = kernel.column(table, COLUMN.nameHashes);
      if (!kernel.exports.learnAppendedNames(address, bytes.length, spansVector, hashes)) {
        throw new RangeError("a correlator's name lies outside its bytes");
      }
    });
    kernel.exports.nameRows(address, table);
  }
}

// A compressed blob ends with a checksum of its names.
function fingerprintOf({ data, view }: Cursor): number {
  return data.length < 4 ? 0 : (data.length % 2 ** 20) * 2 ** 32 + view.getUint32(data.length - 4);
}
