// What the library hands to the coverage page's script.
import type { Decision, LineRange, Summary } from "@profkit/coverage";

export interface ListedFile {
  /** Its key in {@link SiteData.shardOf}. */
  readonly index: number;
  readonly path: string;
  readonly summary: Summary;
  /** Of its changed lines, if it has any. */
  readonly changed?: Summary["lines"];
}

/** The JSON in index.html. */
export interface SiteData {
  readonly title: string;
  readonly subtitle: string;
  readonly notes: readonly string[];
  readonly tabSize: number;
  readonly watermarks: readonly [low: number, high: number];
  readonly binaryCounts: boolean;
  /** Whether expansions come with their segments and lines, and their files with their text. */
  readonly showsMacros: boolean;
  readonly files: readonly ListedFile[];
  /** The scripts that hold the files' data, as relative URLs. Each calls {@link RECEIVER} once for each file. */
  readonly shards: readonly string[];
  readonly shardOf: Readonly<Record<number, number>>;
}

/** A global function of a file's index and its data in base64. */
export const RECEIVER = "profkitFile";

/**
 * A file's data starts with this as JSON, and its source. Then come the line and the size of each group of
 * instantiations; each function's name; their counts; and several `Views`. Those are
 * the file's, that of all functions in groups of two or more, and one for each level of macros, with a view for each
 * expansion of the level before. Every part starts with its length, and every number is a LEB128.
 */
export interface FileHeader {
  readonly path: string;
  readonly hasSource: boolean;
  readonly excluded: readonly LineRange[];
  readonly changed: readonly LineRange[];
  /** The lines to show, if not all. */
  readonly only?: readonly LineRange[];
  /** For each of the `Views`, its decisions. JSON makes a condition that was not evaluated `null`. */
  readonly decisions: readonly (readonly (readonly [view: number, decisions: readonly Decision[]])[])[];
}

const RANGE = ["starts", "lines", "columns", "endLines", "endColumns"] as const;

/** The columns of a `Views` after its `files`, in their order. Those that are named counts have 64 bits. */
export const VIEW_COLUMNS = {
  segments: ["starts", "lines", "columns", "counts", "flags"],
  lines: ["starts", "lines", "counts", "flags"],
  branches: [...RANGE, "trueCounts", "falseCounts", "flags"],
  expansions: [...RANGE, "parts"],
} as const;
