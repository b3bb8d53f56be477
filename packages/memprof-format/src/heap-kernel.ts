import { createKernel } from "./kernels/heap-profile.wasm.js";

export type HeapKernel = ReturnType<typeof createKernel>;

export type Failure = (reason: number, at: number, first: bigint, second: bigint) => Error;

let shared: HeapKernel | undefined;
let failure: Failure | undefined;

/** Runs work on the one instance, and frees what it allocated. `toError` makes the error for a failure. */
export function withKernel<Result>(work: (kernel: HeapKernel) => Result, toError?: Failure): Result {
  shared ??= createKernel({ failure: (...numbers) => (failure as Failure)(...numbers) });
  const [kernel, outer] = [shared, failure];
  failure = toError;
  try {
    return kernel.scoped(() => work(kernel));
  } finally {
    failure = outer;
    resultList(kernel)[0] = 0;
  }
}

/** Copies of what the kernel has given since its results were last taken. */
export function takeResults(kernel: HeapKernel): ArrayBuffer[] {
  return viewResults(kernel).map((bytes) => bytes.slice().buffer);
}

/** The same as views, which hold until the kernel is next called. */
export function viewResults(kernel: HeapKernel): Uint8Array<ArrayBuffer>[] {
  const list = resultList(kernel);
  const results = Array.from({ length: list[0] }, (_, index) =>
    kernel.bytes.subarray(list[2 * index + 1], list[2 * index + 1] + list[2 * index + 2]),
  );
  list[0] = 0;
  return results;
}

/** Copies columns in, and returns the address of a list of their addresses. */
export function putColumns(kernel: HeapKernel, columns: readonly ArrayBufferView[]): number {
  return kernel.put(Uint32Array.from(columns, (column) => kernel.put(column)));
}

function resultList(kernel: HeapKernel): Uint32Array {
  const at = kernel.exports.results();
  return kernel.view(Uint32Array, at, 1 + 2 * kernel.view(Uint32Array, at, 1)[0]);
}
