// The loader of profkit's own WebAssembly kernels. docs/architecture.md says how one is written.
import { decodeBase64, growMemory, withNewMemory } from "#wasm-host";
import { FormatError } from "./format-error.js";

/** What a kernel calls out to. */
export interface KernelHost {
  /** The error for a call of `fail`. */
  readonly failure?: (reason: number, at: number, first: bigint, second: bigint) => Error;
  /** The error for passing 4 GiB, in place of a `FormatError`. */
  readonly overflow?: () => Error;
  /** The kernel's own `declare function`s, by name. */
  readonly functions?: Readonly<Record<string, (...values: never[]) => unknown>>;
}

/** Makes an instance with a memory of its own, which lives until the instance is collected. */
export type KernelFactory<Exports> = (host?: KernelHost) => Kernel<Exports>;

interface HeapExports {
  allocate(byteLength: bigint): number;
  allocateDirty(byteLength: bigint): number;
  heapTop(): number;
  release(mark: number): void;
}

const PAGE_BYTES = 2 ** 16;
const MAX_MEMORY_BYTES = 2 ** 32 - PAGE_BYTES;

/** Wraps a compiled module, which is decoded and compiled when the first instance is made. */
export function defineKernel<Exports>(base64: string, initialPages: number): KernelFactory<Exports> {
  let module: WebAssembly.Module | undefined;
  return (host = {}): Kernel<Exports> => {
    module ??= new WebAssembly.Module(decodeBase64(base64));
    return new Kernel(
      module,
      withNewMemory(() => new WebAssembly.Memory({ initial: initialPages })),
      host,
    );
  };
}

/** One instance of a kernel. Any allocation may move its memory, which empties every earlier view. */
export class Kernel<Exports> {
  /** A `usize` or `u32` comes back signed: apply `>>> 0` to one that may pass 2^31. */
  readonly exports: Exports;
  private readonly heap: HeapExports;
  private readonly memory: WebAssembly.Memory;
  private wholeMemory: Uint8Array<ArrayBuffer>;
  // Reading a view's `buffer` is a call into the runtime.
  private buffer: ArrayBuffer;

  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory, { failure, overflow, functions }: KernelHost) {
    this.memory = memory;
    this.buffer = memory.buffer;
    this.wholeMemory = new Uint8Array(this.buffer);
    const provided: Record<string, unknown> = {
      memory,
      reserve: (byteLength: number): void => this.reserve(byteLength, overflow),
      print: (...values: bigint[]): void => console.error(...values),
      fail(reason: number, at: number, first: bigint, second: bigint): never {
        const error = failure?.(reason, at >>> 0, BigInt.asUintN(64, first), BigInt.asUintN(64, second));
        throw error ?? new Error(`a kernel failed for reason ${reason}`);
      },
      ...functions,
    };
    const imports = Object.fromEntries(WebAssembly.Module.imports(module).map((item) => [item.module, provided]));
    const { exports } = new WebAssembly.Instance(module, imports as WebAssembly.Imports);
    this.exports = exports as Exports;
    this.heap = exports as unknown as HeapExports;
  }

  /** The whole memory. */
  get bytes(): Uint8Array<ArrayBuffer> {
    return this.wholeMemory;
  }

  /** The address of new zeroed bytes, a multiple of 16. */
  allocate(byteLength: number): number {
    return this.heap.allocate(BigInt(byteLength)) >>> 0;
  }

  /** Copies an array in, and returns its address. */
  put(array: ArrayBufferView): number {
    const address = this.heap.allocateDirty(BigInt(array.byteLength)) >>> 0;
    this.wholeMemory.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }

  /** A view of `length` elements, such as `view(Uint32Array, address, count)`. Its `slice()` is a lasting copy. */
  view<View>(type: new (buffer: ArrayBuffer, at: number, length: number) => View, at: number, length: number): View {
    return new type(this.buffer, at >>> 0, length);
  }

  /** Runs work, and then frees all that it allocated. */
  scoped<Result>(work: () => Result): Result {
    const mark = this.heap.heapTop();
    try {
      return work();
    } finally {
      this.heap.release(mark);
    }
  }

  private reserve(byteLength: number, overflow: KernelHost["overflow"]): void {
    if (byteLength > MAX_MEMORY_BYTES) {
      throw (
        overflow?.() ??
        new FormatError({ code: "limit", message: `one step needs ${byteLength} bytes; the limit is 4 GiB` })
      );
    }
    // Growing is slow, and pages cost nothing until they are touched.
    const held = this.wholeMemory.length;
    const wanted = Math.min(
      MAX_MEMORY_BYTES,
      Math.max(byteLength, held + Math.min(Math.max(held / 4, 2 ** 22), 2 ** 27)),
    );
    growMemory(this.memory, Math.ceil((wanted - held) / PAGE_BYTES));
    this.buffer = this.memory.buffer;
    this.wholeMemory = new Uint8Array(this.buffer);
  }
}
