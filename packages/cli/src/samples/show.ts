import { UsageError } from "../failure.js";
import type { CommonShowOptions } from "../show-options.js";

/** `show --sample`. */
export function showSampleProfile(_path: string, _options: CommonShowOptions): void {
  throw new UsageError("--sample is not supported");
}
