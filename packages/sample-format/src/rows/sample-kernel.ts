import { decodeName, encodeText } from "@profkit/primitives";
import type { Kernel, KernelHost } from "@profkit/primitives/kernel";
import { createKernel, type Exports } from "../kernels/samples.wasm.js";

/** A fault that the kernel found in the bytes that it was last given. */
export interface Fault {
  readonly reason: number;
  /** From the first of those bytes. */
  readonly at: number;
  readonly first: bigint;
  readonly second: bigint;
}

/** Bytes for the kernel to read, and what it calls while it does. */
export interface KernelInput {
  readonly bytes: Uint8Array;
  readonly errorOf: (fault: Fault) => Error;
  readonly onProgress?: (done: number, total: number) => void;
}

const KEPT_MEMORY_BYTES = 2 ** 26;
let idle: SampleKernel | undefined;

/** An instance of the kernel, with the strings of its names. */
export class SampleKernel {
  readonly kernel: Kernel<Exports>;
  readonly exports: Exports;
  private strings: string[] = [];
  private readonly ids = new Map<string, number>();
  private input: KernelInput | undefined;
  private inputAddress = 0;

  /** `functions` are those that only a sum calls. */
  constructor(functions?: KernelHost["functions"]) {
    const unused = (): void => {};
    this.kernel = createKernel({
      failure: (reason, at, first, second) =>
        (this.input as KernelInput).errorOf({ reason, at: at - this.inputAddress, first, second }),
      functions: {
        onProgress: (done: number) => this.input?.onProgress?.(done >>> 0, this.input.bytes.length),
        onConflict: unused,
        onSeveralChecksums: unused,
        ...functions,
      },
    });
    this.exports = this.kernel.exports;
  }

  /** Runs work on an instance that has no names yet, and that later calls may use again. */
  static borrowed<Result>(work: (kernel: SampleKernel) => Result): Result {
    const samples = idle ?? new SampleKernel();
    idle = undefined;
    try {
      return samples.kernel.scoped(() => {
        samples.exports.reset();
        return work(samples);
      });
    } finally {
      samples.strings = [];
      samples.input = undefined;
      if (samples.kernel.bytes.length <= KEPT_MEMORY_BYTES) idle = samples;
    }
  }

  load(input: KernelInput): void {
    this.input = input;
    this.inputAddress = this.exports.openInput(input.bytes.length) >>> 0;
    this.kernel.bytes.set(input.bytes, this.inputAddress);
    this.exports.beginSection();
  }

  nameOf(id: number): string {
    while (this.strings.length <= id) {
      const next = this.strings.length;
      this.strings.push(
        decodeName(this.kernel.view(Uint8Array, this.exports.nameStart(next), this.exports.nameLength(next))),
      );
    }
    return this.strings[id];
  }

  idOf(name: string): number {
    let id = this.ids.get(name);
    if (id === undefined) {
      this.load({ bytes: encodeText(name), errorOf: () => new RangeError("a name is too long") });
      id = this.exports.internInput();
      this.ids.set(name, id);
    }
    return id;
  }
}
