import type { DecodePlan } from "./decode-plan.js";
import type { DescriptorColumns } from "./descriptor-reader.js";

/** What a thread checks, to know that it has opened the same binary. */
export interface SectionIdentity {
  readonly byteLength: number;
  readonly buildId: Uint8Array | undefined;
}

/** A way to start threads, from `probeThreads` of `@profkit/pseudo-probe/node`. Its members are not for other use. */
export interface ProbeThreads {
  /** Gives nothing for a section that is too small to repay them. */
  start(section: SectionIdentity): Helpers | undefined;
}

/** Threads at work on one binary. What they have not begun, or fail at, is left to the caller. */
export interface Helpers {
  /** Until there is a plan, has them touch the pages of columns in shared memory: the first touch is the slow one. */
  touch(columns: readonly ArrayBufferView[]): void;
  /** Invites them to decode the plan's batches. */
  share(plan: DecodePlan): void;
  /** The next batch that no thread has taken; past the last when there is none. */
  claim(): number;
  /** The GUIDs of a batch that a helper took: undefined if it failed or, without `wait`, has not finished. */
  result(batch: number, wait: boolean): BigUint64Array | undefined;
  /** All the descriptors, which one of them reads during the counting pass. */
  descriptors(): DescriptorColumns | undefined;
  close(): void;
}
