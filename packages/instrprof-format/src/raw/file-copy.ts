import type { Cursor } from "@profkit/primitives";
import type { TableKernel } from "../table-kernel.js";

/** A raw file's place in the kernel. Only the parts that the kernel reads are copied, which mostly spares the records. */
export class FileCopy {
  /** The address of the file's first byte. */
  readonly address: number;
  private readonly kernel: TableKernel;
  private readonly file: Uint8Array;
  private readonly copied = new Set<Cursor>();
  /** All from here on has been copied. */
  private tailStart: number;

  constructor(kernel: TableKernel, vector: number, file: Uint8Array) {
    this.kernel = kernel;
    this.file = file;
    this.address = kernel.exports.resizeVector(vector, 0, file.length) >>> 0;
    this.tailStart = file.length;
  }

  /** Copies a section in, and returns its address. */
  put(section: Cursor): number {
    const address = this.address + section.baseOffset;
    if (section.baseOffset < this.tailStart && !this.copied.has(section))
      this.kernel.instance.bytes.set(section.data, address);
    this.copied.add(section);
    return address;
  }

  /** The same for all from an offset on. */
  putTail(byteOffset: number): number {
    this.kernel.instance.bytes.set(this.file.subarray(byteOffset, this.tailStart), this.address + byteOffset);
    this.tailStart = Math.min(this.tailStart, byteOffset);
    return this.address + byteOffset;
  }
}
