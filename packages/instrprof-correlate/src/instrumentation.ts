import type { AnyObjectFile } from "@profkit/primitives";
import {
  type CorrelationMethod,
  hasLoadedRecords,
  methodOf,
  type SectionKind,
  sectionsOf,
} from "./profile-sections.js";

/** What a binary's sections say of its counters. */
export interface Instrumentation {
  readonly counterByteLength: number;
  readonly bitmapByteLength: number;
  /** How its profiles get their functions. Absent if they carry them, and need no binary. */
  readonly correlation: CorrelationMethod | undefined;
  /** Whether llvm-cov can map its counters to source. */
  readonly hasCoverageMapping: boolean;
}

/** Looks at section headers only. Undefined for a binary with no counters. */
export function instrumentationOf(object: AnyObjectFile): Instrumentation | undefined {
  const counterByteLength = totalSize(object, "counters");
  if (counterByteLength === 0) return undefined;
  const method = methodOf(object);
  return {
    counterByteLength,
    bitmapByteLength: totalSize(object, "bitmaps"),
    correlation: method === "debug-info" && hasLoadedRecords(object) ? undefined : method,
    hasCoverageMapping: sectionsOf(object, "coverageMapping").length > 0,
  };
}

function totalSize(object: AnyObjectFile, kind: SectionKind): number {
  return sectionsOf(object, kind).reduce((total, { byteLength }) => total + byteLength, 0);
}
