import { UsageError } from "../failure.js";
import type { CommonShowOptions } from "../show-options.js";
import type { CorrelationOptions } from "./options.js";

/** `show --debug-info` with no profile. */
export function showCorrelationData(_options: CommonShowOptions & CorrelationOptions): void {
  throw new UsageError("--debug-info is not supported");
}
