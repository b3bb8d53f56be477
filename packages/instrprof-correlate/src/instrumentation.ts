import type { ObjectFile } from "@profkit/primitives";
import { BITMAPS, COUNTERS, type CorrelationMethod, hasLoadedRecords, methodOf } from "./profile-sections.js";

/** What a binary's sections say of its counters. */
export interface Instrumentation {
  readonly counterByteLength: number;
  readonly bitmapByteLength: number;
  /** How its profiles get their functions. Absent if they carry them, and need no binary. */
  readonly correlation: CorrelationMethod | undefined;
  /** Whether llvm-cov can map its counters to source. */
  readonly hasCoverageMapping: boolean;
}

const COVERAGE_MAPPING = "__llvm_covmap";

/** Looks at section headers only. Undefined for a binary with no counters. */
export function instrumentationOf(object: ObjectFile): Instrumentation | undefined {
  const counterByteLength = totalSize(object, COUNTERS);
  if (counterByteLength === 0) return undefined;
  const method = methodOf(object);
  return {
    counterByteLength,
    bitmapByteLength: totalSize(object, BITMAPS),
    correlation: method === "debug-info" && hasLoadedRecords(object) ? undefined : method,
    hasCoverageMapping: object.section(COVERAGE_MAPPING) !== undefined,
  };
}

// An object file has a section for each function.
function totalSize({ sections }: ObjectFile, wanted: string): number {
  return sections.reduce((total, { name, byteLength }) => (name === wanted ? total + byteLength : total), 0);
}
