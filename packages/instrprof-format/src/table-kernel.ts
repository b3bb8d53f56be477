import type { ByteSource } from "@profkit/primitives";
import type { Kernel } from "@profkit/primitives/kernel";
import type { FunctionTable } from "./function-table.js";
import { faultOf } from "./kernel-faults.js";
import { createKernel, type Exports } from "./kernels/counters.wasm.js";
import { type ArrayType, bytesOf, COLUMN, columnsOfTable, tableOfColumns } from "./table-columns.js";

// An instance never gives memory back, so one that has grown beyond this is not kept for the next job.
const MAX_IDLE_BYTES = 2 ** 25;

let idle: TableKernel | undefined;

/** Runs work on an instance that nothing else uses meanwhile. `arena` and all else in it are freed afterwards. */
export function withKernel<Result>(work: (kernel: TableKernel, arena: number) => Result): Result {
  const kernel = idle ?? new TableKernel();
  idle = undefined;
  try {
    return kernel.instance.scoped(() => work(kernel, kernel.exports.newArena()));
  } finally {
    kernel.exports.forgetBlocks();
    if (kernel.instance.bytes.length <= MAX_IDLE_BYTES) idle = kernel;
  }
}

/** An instance of kernel/counters.kernel.ts. Arenas, vectors and tables are addresses. A view holds until the next call. */
export class TableKernel {
  readonly instance: Kernel<Exports>;
  readonly exports: Exports;
  /** Set by a step whose failures need more context, for as long as it runs. */
  explain = faultOf;
  /** Set while an indexed file is read. */
  moveWindow: ((byteOffset: number, byteLength: number) => void) | undefined;

  constructor() {
    this.instance = createKernel({
      failure: (...fault) => this.explain(...fault),
      functions: { moveWindow: (byteOffset: number, byteLength: number) => this.moveWindow?.(byteOffset, byteLength) },
    });
    this.exports = this.instance.exports;
  }

  /** Runs work with an arena that is freed afterwards. */
  withArena<Result>(work: (arena: number) => Result): Result {
    const arena = this.exports.newArena();
    try {
      return work(arena);
    } finally {
      this.exports.freeArena(arena);
    }
  }

  /** A new vector with a copy of an array. */
  vectorOf(arena: number, array: ArrayBufferView): number {
    const vector = this.exports.newVector(arena);
    this.fill(vector, array);
    return vector;
  }

  /** Replaces a vector's bytes, and returns their address. */
  fill(vector: number, array: ArrayBufferView): number {
    return this.copyAfter(vector, 0, array);
  }

  fillFrom(vector: number, file: ByteSource, byteOffset: number, byteLength: number): void {
    if (file.readInto) {
      this.exports.resizeVector(vector, 0, byteLength);
      file.readInto(this.view(Uint8Array, vector), byteOffset);
    } else {
      this.fill(vector, file.read(byteOffset, byteLength));
    }
  }

  append(vector: number, array: ArrayBufferView): void {
    this.copyAfter(vector, this.field(vector, 1), array);
  }

  view<View>(type: ArrayType<View>, vector: number): View {
    return this.instance.view(type, this.field(vector, 0), this.field(vector, 1) / type.BYTES_PER_ELEMENT);
  }

  /** The vector of a table's column. */
  column(table: number, column: number): number {
    return this.field(table, column);
  }

  /** One row's name, without a view of every column. */
  nameAt(table: number, row: number): Uint8Array {
    const [bytes, spans] = [this.column(table, COLUMN.nameBytes), this.column(table, COLUMN.nameSpans)];
    const span = this.field(spans, 0) + 8 * row;
    return this.instance.view(Uint8Array, this.field(bytes, 0) + this.field(span, 0), this.field(span, 1));
  }

  putTable(arena: number, table: FunctionTable): number {
    const copy = this.exports.newTable(arena);
    for (const [column, array] of columnsOfTable(table).entries()) this.fill(this.column(copy, column), array);
    return copy;
  }

  viewTable(table: number): FunctionTable {
    return tableOfColumns((type, column) => this.view(type, this.column(table, column)));
  }

  private copyAfter(vector: number, keptBytes: number, array: ArrayBufferView): number {
    const address = this.exports.resizeVector(vector, keptBytes, array.byteLength) >>> 0;
    this.instance.bytes.set(bytesOf(array), address);
    return address;
  }

  private field(object: number, index: number): number {
    const { bytes } = this.instance;
    const at = (object >>> 0) + 4 * index;
    return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
  }
}
