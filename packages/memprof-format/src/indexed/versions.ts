import type { ReleaseRange } from "@profkit/llvm-support";

/** A word of the section's header: where one part starts in the file. */
export type SectionPart =
  | "recordPayload"
  | "recordBuckets"
  | "framePayload"
  | "frameBuckets"
  | "stackPayload"
  | "stackBuckets"
  | "radixArray"
  | "dataAccess";

export type SectionOffsets = Partial<Record<SectionPart, number>>;

export interface SectionLayout {
  /** The header's words, after the version. */
  readonly parts: readonly SectionPart[];
  /** How a site refers to its stack: a list of frame ids, a key of the stack table, or an index in the radix array. */
  readonly stacks: "listed" | "table" | "radix";
  /** Whether there is a summary, and room for callee GUIDs and a data-access profile. */
  readonly extended: boolean;
  /** The clang releases that read the version. */
  readonly readers: ReleaseRange;
}

const LISTED: SectionPart[] = ["recordBuckets", "framePayload", "frameBuckets"];
const TABLE: SectionPart[] = [...LISTED, "stackPayload", "stackBuckets"];
const RADIX: SectionPart[] = ["radixArray", "recordPayload", "recordBuckets"];

/** By version. Version 0 alone has no version word. */
export const SECTION_LAYOUTS: readonly SectionLayout[] = [
  { parts: LISTED, stacks: "listed", extended: false, readers: { oldest: 15, newest: 19 } },
  { parts: LISTED, stacks: "listed", extended: false, readers: { oldest: 19, newest: 19 } },
  { parts: TABLE, stacks: "table", extended: false, readers: { oldest: 19 } },
  { parts: RADIX, stacks: "radix", extended: false, readers: { oldest: 19 } },
  { parts: [...RADIX, "dataAccess"], stacks: "radix", extended: true, readers: { oldest: 21 } },
];
