import type { Kernel } from "@profkit/primitives/kernel";
import { createKernel, type Exports } from "./kernels/mapping.wasm.js";

export type MappingKernel = Kernel<Exports>;

export interface BadHeader {
  readonly byteOffset: number;
  readonly nameHash: bigint;
}

let kernel: MappingKernel | undefined;
let badHeaders: BadHeader[] = [];

/** Runs work on the one instance. The list fills as `listRecords` meets damage. */
export function withKernel<Result>(work: (kernel: MappingKernel, badHeaders: BadHeader[]) => Result): Result {
  const onBadHeader = (byteOffset: number, nameHash: bigint): void => {
    badHeaders.push({ byteOffset: byteOffset >>> 0, nameHash: BigInt.asUintN(64, nameHash) });
  };
  kernel ??= createKernel({ functions: { onBadHeader } });
  badHeaders = [];
  const instance = kernel;
  return instance.scoped(() => work(instance, badHeaders));
}
