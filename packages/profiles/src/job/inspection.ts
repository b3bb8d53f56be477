import type { VersionFacts } from "@profkit/llvm-support";
import { type Diagnostic, FormatError, type FormatErrorDetails } from "@profkit/primitives";
import type { ProfileKind } from "./job.js";

/** What `inspect` found in one file, or in one architecture of it. */
export interface Inspection extends VersionFacts {
  /** The file's path or label. */
  readonly path: string;
  kind: ProfileKind | "binary" | "perf" | "folder" | "archive" | "report" | "empty" | "unknown";
  /** Such as `raw`, `indexed`, `text`, `extbinary` or `elf`. */
  format?: string;
  description: string;
  /** With any compression undone. */
  byteLength?: number;
  flags: string[];
  buildIds: string[];
  /** Sizes and other facts, by a name in camel case. A name that ends in `Bytes` is a size. */
  contents: Record<string, number | bigint | string | undefined>;
  /** One for each cause. */
  warnings: Diagnostic[];
  damage?: FormatErrorDetails;
  next?: NextStep;
}

/** What people usually do next with a file. */
export type NextStep =
  | "merge"
  | "merge-folder"
  | "merge-with-binary"
  | "merge-without"
  | "view"
  | "rank-sites"
  | "check-probes"
  | "generate"
  | "generate-from-ranges"
  | "print-recording"
  | "probe-sizes"
  | "run-and-rank"
  | "run-and-merge"
  | "run-and-merge-by-debug-info"
  | "run-and-merge-by-sections";

export function newInspection(path: string): Inspection {
  return { path, kind: "unknown", description: "unknown", flags: [], buildIds: [], contents: {}, warnings: [] };
}

/** Runs a step that fills in an inspection. Damage ends the step, and what was found before it stays. */
export function recordingDamage(inspection: Inspection, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    const { code, message, byteOffset, line, section, remedy, remedyCode } = error;
    const input = error.input === inspection.path ? undefined : error.input;
    inspection.damage ??= { code, message, byteOffset, line, section, remedy, remedyCode, input };
  }
}

/** The names of the properties that are true, as `entry-first` for `entryFirst`. */
export function flagNames(flags: object): string[] {
  const dashed = (name: string): string => name.replace(/[A-Z]/g, "-$&").toLowerCase();
  return Object.entries(flags).flatMap(([name, value]) => (value === true ? [dashed(name)] : []));
}

/** Lists a warning, once however often it comes. */
export function addWarning({ warnings }: Inspection, warning: Diagnostic): void {
  if (!warnings.some(({ message }) => message === warning.message)) warnings.push(warning);
}
