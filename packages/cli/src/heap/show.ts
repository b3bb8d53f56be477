import { UsageError } from "../failure.js";
import type { CommonShowOptions } from "../show-options.js";
import type { HeapMergeOptions } from "./merge-options.js";

/** `show --memory`. */
export function showHeapProfile(_path: string, _options: CommonShowOptions & HeapMergeOptions): void {
  throw new UsageError("--memory is not supported");
}
