import type { MessagePort } from "node:worker_threads";
import type { DescriptorColumns } from "../descriptor-reader.js";
import type { SectionIdentity } from "../threads.js";

/** The cells of the counters that all threads share. */
export const Counter = { nextBatch: 0, descriptorsTaken: 1, signsOfLife: 2 } as const;

/** What a thread starts with. Its plan follows on the port. */
export interface Assignment {
  readonly path: string;
  readonly section: SectionIdentity;
  readonly counters: Int32Array;
  readonly port: MessagePort;
}

/** The end of a task: a batch's number, or the descriptors. There is no result if it failed. */
export interface Report {
  readonly task: number | "descriptors";
  readonly result?: BigUint64Array | DescriptorColumns;
}
