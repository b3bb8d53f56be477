import { takeResults, withKernel } from "../heap-kernel.js";
import type { MemInfoColumns } from "../model/mem-info.js";
import { GAP_CELLS, NO_CALLER } from "../protocol.js";

/** Allocations whose call could not be placed in the source, for one reason and one binary. */
export interface AttributionGap {
  /**
   * `no-binary`: the call is in a binary that was not given. `no-debug-info`: no DWARF function covers it. `unmapped`:
   * it is in no binary that the profile lists. `no-stack`: the runtime recorded no caller.
   */
  readonly reason: "no-binary" | "no-debug-info" | "unmapped" | "no-stack";
  /** The binary's name if it was given, or else its build id in hex, if it has one. */
  readonly binary: string | undefined;
  /** `lost`: no frame of the stack could be placed. `moved`: the nearest caller that could stands in for the call. */
  readonly fate: "lost" | "moved";
  readonly allocations: bigint;
  readonly bytes: bigint;
}

/** How much of some raw profiles could be placed in the source. */
export interface Attribution {
  /** All that the raw profiles hold, lost allocations included. */
  readonly allocations: bigint;
  readonly bytes: bigint;
  /** The largest first. */
  readonly gaps: readonly AttributionGap[];
}

/** Adds up the attributions of several profiles. */
export function sumAttributions(parts: readonly Attribution[]): Attribution {
  const gaps = new Map<string, AttributionGap>();
  for (const gap of parts.flatMap((part) => part.gaps)) {
    const key = `${gap.fate} ${gap.reason} ${gap.binary}`;
    const { allocations, bytes } = gaps.get(key) ?? { allocations: 0n, bytes: 0n };
    gaps.set(key, { ...gap, allocations: allocations + gap.allocations, bytes: bytes + gap.bytes });
  }
  return {
    allocations: parts.reduce((total, part) => total + part.allocations, 0n),
    bytes: parts.reduce((total, part) => total + part.bytes, 0n),
    gaps: [...gaps.values()].sort((a, b) => Number(b.bytes - a.bytes)),
  };
}

/** Why an address has no frames. */
export type Gap = Pick<AttributionGap, "reason" | "binary">;

const NO_STACK: Gap = { reason: "no-stack", binary: undefined };

/** `gaps` has three cells for each block with a gap: the block, the location at fault, and 1 if the block is lost. */
export function attribute(fields: MemInfoColumns, gaps: Uint32Array, gapOf: (location: number) => Gap): Attribution {
  const { AllocCount = new BigUint64Array(), TotalSize = new BigUint64Array() } = fields;
  const rows = withKernel((kernel) => {
    const [triples, counts, sizes] = [gaps, AllocCount, TotalSize].map((column) => kernel.put(column));
    kernel.exports.sumGaps(triples, gaps.length / 3, counts, sizes, AllocCount.length);
    return new BigUint64Array(takeResults(kernel)[0]);
  });
  const totalsAt = (at: number): Pick<Attribution, "allocations" | "bytes"> => ({
    allocations: rows[at + 1] + (rows[at + 2] << 32n),
    bytes: rows[at + 3] + (rows[at + 4] << 32n),
  });
  const [lost, moved]: AttributionGap[][] = [[], []];
  const keys = new Int32Array(rows.buffer);
  for (let at = GAP_CELLS; at < rows.length; at += GAP_CELLS) {
    const gap = keys[2 * at] === NO_CALLER ? NO_STACK : gapOf(keys[2 * at]);
    if (keys[2 * at + 1]) lost.push({ ...gap, fate: "lost", ...totalsAt(at) });
    else moved.push({ ...gap, fate: "moved", ...totalsAt(at) });
  }
  return sumAttributions([{ ...totalsAt(0), gaps: [...lost, ...moved] }]);
}
