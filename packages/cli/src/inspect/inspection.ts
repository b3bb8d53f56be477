import type { VersionFacts } from "@profkit/llvm-support";
import { FormatError, type FormatErrorDetails } from "@profkit/primitives";
import type { FileKind } from "../file-kind.js";
import type { Warning } from "../terminal/warning-summary.js";

/** What `inspect` found in one file, or in one architecture of it. This is also its JSON. */
export interface Inspection extends VersionFacts {
  readonly path: string;
  kind: FileKind | "perf" | "folder" | "empty" | "unknown";
  /** Such as `raw`, `indexed`, `text`, `extbinary` or `elf`. */
  format?: string;
  description: string;
  /** With any compression undone. */
  byteLength?: number;
  flags: string[];
  buildIds: string[];
  /** Sizes and other facts, by a name in camel case. A name that ends in `bytes` is a size. */
  contents: Record<string, number | bigint | string | undefined>;
  warnings: string[];
  damage?: FormatErrorDetails;
  next?: NextStep;
}

interface NextStep {
  readonly reason: string;
  /** The words of a profkit command, or of `perf`. Those in capitals stand for what the user must fill in. */
  readonly command: readonly string[];
}

export function newInspection(path: string): Inspection {
  return { path, kind: "unknown", description: "unknown", flags: [], buildIds: [], contents: {}, warnings: [] };
}

/** Runs a step that fills in an inspection. Damage ends the step, and what was found before it stays. */
export function recordingDamage(inspection: Inspection, step: () => void): void {
  try {
    step();
  } catch (error) {
    const cause = error instanceof FormatError ? error : (error as Error).cause;
    if (!(cause instanceof FormatError)) throw error;
    const { code, message, byteOffset, line, section, remedy } = cause;
    inspection.damage ??= { code, message, byteOffset, line, section, remedy };
  }
}

/** A step in which profkit runs `command` on the inspected file. */
export function stepOn({ path }: Inspection, reason: string, command: string, options = ""): NextStep {
  const words = (text: string): string[] => text.split(" ").filter(Boolean);
  return { reason, command: ["profkit", ...words(command), asArgument(path), ...words(options)] };
}

/** A path that cannot be taken for an option or a response file. */
export function asArgument(path: string): string {
  return /^[-@]./.test(path) ? `./${path}` : path;
}

/** The names of the properties that are true, as `entry-first` for `entryFirst`. */
export function flagNames(flags: object): string[] {
  return Object.entries(flags).flatMap(([name, value]) => (value === true ? [spaced(name, "-")] : []));
}

/** The words of a name in camel case. */
export function spaced(name: string, separator: string): string {
  return name.replace(/[A-Z]/g, (capital) => separator + capital.toLowerCase());
}

/** Lists a library's warning, once however often it comes. */
export function addWarning({ warnings }: Inspection, { message, remedy = "" }: Warning): void {
  const text = `${message}. ${remedy}`.trim();
  if (!warnings.includes(text)) warnings.push(text);
}
