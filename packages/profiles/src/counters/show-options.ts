import type { CommonShowOptions, FunctionShowOptions } from "../job/show-options.js";
import type { CorrelationOptions } from "./correlator.js";

/** The options of `show` for instrumentation profiles. */
export interface CounterShowOptions extends CommonShowOptions, FunctionShowOptions, CorrelationOptions {
  /** Prints the targets of indirect calls. */
  readonly icTargets?: boolean;
  /** Prints the sizes of memory operations. */
  readonly memopSizes?: boolean;
  /** Prints the vtables seen. */
  readonly showVtables?: boolean;
  /** Prints the context-sensitive records in place of the others. */
  readonly showcs?: boolean;
  /** Only lists the functions that ran. */
  readonly covered?: boolean;
  /** Prints the functions shown in the text profile format. */
  readonly text?: boolean;
  /** Leaves out the functions whose largest counter is below this. */
  readonly valueCutoff?: bigint;
  /** Lists those functions instead. */
  readonly listBelowCutoff?: boolean;
  /** The shares of the detailed summary, in millionths. */
  readonly detailedSummaryCutoffs?: readonly number[];
  /** Prints the build ids. */
  readonly binaryIds?: boolean;
  /** Prints the format's version. */
  readonly profileVersion?: boolean;
  /** Prints the temporal traces. */
  readonly temporalProfileTraces?: boolean;
}
