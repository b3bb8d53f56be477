import type { ProfileFlags } from "./flags.js";
import type { FunctionTable } from "./function-table.js";
import type { ProfileOrigin } from "./origin.js";

/** The order in which one run first called its functions. */
export interface TemporalTrace {
  readonly weight: bigint;
  readonly nameHashes: BigUint64Array;
}

/** An instrumentation profile of any format and version. It is plain data, so it can be posted to a worker. */
export interface InstrProfile {
  readonly flags: ProfileFlags;
  /** Read its rows with `functionsOf`. */
  readonly functions: FunctionTable;
  readonly binaryIds: readonly Uint8Array[];
  readonly traces: readonly TemporalTrace[];
  /** How many traces were seen, of which `traces` may be a sample. */
  readonly traceStreamSize: number;
  readonly vtableNames: readonly Uint8Array[];
  /** Names of call targets and traced functions that may have no record here. */
  readonly targetNames: readonly Uint8Array[];
  readonly origin: ProfileOrigin;
}
