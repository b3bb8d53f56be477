/** What a probe stands for: the values of `ProbeMap.type`. */
export const ProbeType = { Block: 0, IndirectCall: 1, DirectCall: 2 } as const;

/** The word size and byte order of the target. */
export interface Encoding {
  readonly littleEndian: boolean;
  readonly pointerSize: 4 | 8;
}

export type OnProgress = (done: number, total: number) => void;

export const PROBE_SECTION = ".pseudo_probe";
export const DESCRIPTOR_SECTION = ".pseudo_probe_desc";
/** The probes of one function, or of functions that interleave, store 32-bit offsets. */
export const MAX_SPAN_BYTES = 2 ** 32;
