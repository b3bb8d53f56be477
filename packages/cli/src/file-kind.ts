import { openIndexedProfile, profileFormatOf } from "@profkit/instrprof-format";
import { isHeapProfile } from "@profkit/memprof-format";
import { FormatError } from "@profkit/primitives";
import { isSampleProfile } from "@profkit/sample-profile";
import { isBinary } from "./binaries/open-binary.js";

export type FileKind = "instrumentation" | "heap" | "sample" | "binary";

const MISPLACED: Record<FileKind, { what: string; remedy: string }> = {
  instrumentation: {
    what: "an instrumentation profile",
    remedy: "`merge` and `show` take it without --sample and --memory.",
  },
  heap: { what: "a heap profile", remedy: "Show it with --memory, and merge it without --sample." },
  sample: { what: "a sample profile", remedy: "Pass --sample, and keep it apart from other kinds." },
  binary: { what: "an executable or object file", remedy: "`profkit inspect` tells what profile data it holds." },
};

/** What a file is, by its first bytes. An indexed file with heap data counts as heap, whatever else it holds. */
export function kindOfHead(head: Uint8Array): FileKind | undefined {
  if (isBinary(head)) return "binary";
  if (isHeapProfile(head)) return "heap";
  if (profileFormatOf(head) !== undefined) return "instrumentation";
  return isSampleProfile(head) ? "sample" : undefined;
}

/** What a file is, by its content. An indexed file with both counters and heap data counts as instrumentation. */
export function fileKindOf(bytes: Uint8Array): FileKind | undefined {
  const kind = kindOfHead(bytes);
  const hasCounters =
    kind === "heap" && profileFormatOf(bytes) === "indexed" && openIndexedProfile(bytes).nameCount > 0;
  return hasCounters ? "instrumentation" : kind;
}

/** The same, for a command that takes every kind: any other file is an error. */
export function knownKindOf(bytes: Uint8Array): FileKind {
  const kind = fileKindOf(bytes);
  if (kind !== undefined) return kind;
  throw new FormatError({
    code: "unrecognized",
    message: bytes.length === 0 ? "the file is empty" : "not a profile or a binary",
    remedy: "`profkit inspect` tells what a file is.",
  });
}

export function describeKind(kind: FileKind): string {
  return MISPLACED[kind].what;
}

/** The file's kind. Throws if it is of a known kind that is not wanted; an unknown one is left to the reader to explain. */
export function checkKind(bytes: Uint8Array, wanted: readonly FileKind[]): FileKind | undefined {
  const kind = fileKindOf(bytes);
  if (kind === undefined || wanted.includes(kind)) return kind;
  throw new FormatError({
    code: kind === "binary" ? "unrecognized" : "mismatch",
    message: `this is ${MISPLACED[kind].what}, not ${MISPLACED[wanted[0]].what}`,
    remedy: MISPLACED[kind].remedy,
  });
}
