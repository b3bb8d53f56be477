import { type FunctionOrder, orderFunctions } from "@profkit/instrprof-format";
import type { CorrelationOptions } from "./counters/correlator.js";
import { recordReader } from "./counters/load.js";
import { kindFor } from "./identify.js";
import { diagnosticsOf, type Input, OptionError, plainInput } from "./job/job.js";

/** The options of {@link order}. */
export interface OrderOptions extends CorrelationOptions {
  /** Keeps this many of the last traces aside, to judge the order by. */
  readonly numTestTraces?: number;
}

/** Orders a profile's functions by its temporal traces so that start-up touches few pages, as `llvm-profdata order` does. */
export function order(input: Input, options: OrderOptions = {}): FunctionOrder {
  options.signal?.throwIfAborted();
  const { numTestTraces = 0 } = options;
  const plain = plainInput(input);
  kindFor(plain, "instrumentation");
  const profile = recordReader(options)(plain);
  if (numTestTraces > 0 && numTestTraces >= profile.traces.length) {
    throw new OptionError("numTestTraces", `must be smaller than the number of traces, ${profile.traces.length}`);
  }
  const report = diagnosticsOf(options, plain.label);
  if (profile.traces.length === 0) {
    report({
      code: "no-traces",
      message: "the profile has no temporal traces, so no function is ordered",
      remedy:
        "Build with -fprofile-generate -ftemporal-profile; before clang 20, with -mllvm -pgo-temporal-instrumentation.",
    });
  }
  const result = orderFunctions(profile, { testTraceCount: numTestTraces });
  const nameless = result.functions.filter(({ symbol }) => symbol === undefined).length;
  if (nameless > 0) {
    const remedy = "Order the profile as it was before any function was filtered out of it.";
    report({ code: "data-dropped", message: `${nameless} traced functions have a hash but no name`, remedy });
  }
  return result;
}
