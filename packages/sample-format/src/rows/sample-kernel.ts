import { decodeName, encodeText, FormatError, type FormatErrorDetails } from "@profkit/primitives";
import type { Kernel, KernelHost } from "@profkit/primitives/kernel";
import { createKernel, type Exports } from "../kernels/samples.wasm.js";
import { describeFault } from "./faults.js";

/** Bytes for the kernel to read, and what it calls while it does. */
export interface KernelInput {
  readonly bytes: Uint8Array;
  /** Says where a fault is, from its offset in the bytes. */
  readonly locate?: (details: FormatErrorDetails, at: number, reason: number) => FormatErrorDetails;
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
      failure: (reason, at, first, second) => {
        const details = describeFault(reason, first, second, (id) => this.nameOf(id));
        return new FormatError(this.input?.locate?.(details, at - this.inputAddress, reason) ?? details);
      },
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
      samples.ids.clear();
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

  /** Whether the latest input has a trait: one of the HAS_ bits. */
  has(trait: number): boolean {
    return (this.exports.inputTraits() & trait) !== 0;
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
      this.load({ bytes: encodeText(name) });
      id = this.exports.internInput();
      this.ids.set(name, id);
    }
    return id;
  }
}
