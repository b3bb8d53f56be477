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
  readonly oldestReader: number;
  readonly newestReader: number;
}

const LISTED: SectionPart[] = ["recordBuckets", "framePayload", "frameBuckets"];
const TABLE: SectionPart[] = [...LISTED, "stackPayload", "stackBuckets"];
const RADIX: SectionPart[] = ["radixArray", "recordPayload", "recordBuckets"];
const CURRENT = Number.POSITIVE_INFINITY;

/** By version. Version 0 alone has no version word. */
export const SECTION_LAYOUTS: readonly SectionLayout[] = [
  { parts: LISTED, stacks: "listed", extended: false, oldestReader: 15, newestReader: 19 },
  { parts: LISTED, stacks: "listed", extended: false, oldestReader: 19, newestReader: 19 },
  { parts: TABLE, stacks: "table", extended: false, oldestReader: 19, newestReader: CURRENT },
  { parts: RADIX, stacks: "radix", extended: false, oldestReader: 19, newestReader: CURRENT },
  { parts: [...RADIX, "dataAccess"], stacks: "radix", extended: true, oldestReader: 21, newestReader: CURRENT },
];

export const FRAME_BYTES = 17;
