import type { Kernel } from "@profkit/primitives/kernel";
import { createKernel, type Exports } from "./kernels/support.wasm.js";

let instance: Kernel<Exports> | undefined;

/** Runs work on this thread's instance of the package's kernel, and then frees what it allocated. */
export function withKernel<Result>(work: (kernel: Kernel<Exports>) => Result): Result {
  instance ??= createKernel();
  const kernel = instance;
  return kernel.scoped(() => work(kernel));
}
