import type { Correlator } from "@profkit/instrprof-format";
import { UsageError } from "../failure.js";
import type { CorrelationOptions } from "./options.js";

/** The correlator for the binaries that the options name. It is called once for each distinct counter-only header. */
export function openCorrelator(_options: CorrelationOptions): Correlator {
  throw new UsageError("--debug-info and --binary-file are not supported");
}
