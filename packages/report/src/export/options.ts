import type { ContextOptions, HeapTotals } from "@profkit/memprof-format";
import type { NameOptions } from "../names.js";

/** Options of {@link writePprof} and {@link foldedStackLines}. */
export interface HeapExportOptions extends NameOptions, ContextOptions {
  /**
   * What weighs a folded stack, and what pprof shows first: bytes (the default), allocations, short-lived allocations,
   * or the bytes of cold contexts.
   */
  readonly measure?: "bytes" | "count" | "churn" | "cold";
}

/** For each measure: its total, and its sample type in pprof, named as Go names it where Go has one. */
export const MEASURES = {
  count: { total: "allocations", type: "alloc_objects", unit: "count" },
  bytes: { total: "bytes", type: "alloc_space", unit: "bytes" },
  churn: { total: "shortLivedAllocations", type: "churn_objects", unit: "count" },
  cold: { total: "coldBytes", type: "cold_space", unit: "bytes" },
} as const satisfies Record<string, { total: keyof HeapTotals; type: string; unit: string }>;
