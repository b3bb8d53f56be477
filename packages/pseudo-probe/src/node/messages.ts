import type { MessagePort } from "node:worker_threads";
import type { DecodePlan } from "../decode-plan.js";
import type { DescriptorColumns } from "../descriptor-reader.js";
import type { SectionIdentity } from "../threads.js";

/** The cells of the counters that all threads share. */
export const Counter = { nextBatch: 0, descriptorsTaken: 1, signsOfLife: 2, nextColumn: 3, hasPlan: 4 } as const;

/** What a thread starts with. Its {@link Order}s follow on the port. */
export interface Assignment {
  readonly path: string;
  readonly section: SectionIdentity;
  readonly counters: Int32Array;
  readonly port: MessagePort;
}

export type Order = { readonly touch: readonly ArrayBufferView[] } | { readonly plan: DecodePlan };

/** The end of a task: a batch's number, or the descriptors. There is no result if it failed. */
export interface Report {
  readonly task: number | "descriptors";
  readonly result?: BigUint64Array | DescriptorColumns;
}
