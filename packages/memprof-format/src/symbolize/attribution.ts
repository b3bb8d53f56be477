import { halvesOf } from "@profkit/primitives";
import type { MemInfoColumns } from "../model/mem-info.js";
import { NO_CALLER } from "../protocol.js";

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

/** Why an address has no frames. Addresses with one cause share the object. */
export type Gap = Pick<AttributionGap, "reason" | "binary">;

// A number holds the sum of this many halves.
const EXACT_TERMS = 2 ** 20;
const NO_STACK: Gap = { reason: "no-stack", binary: undefined };

/** `gaps` has three cells for each block with a gap: the block, the location at fault, and 1 if the block is lost. */
export function attribute(fields: MemInfoColumns, gaps: Uint32Array, gapOf: (location: number) => Gap): Attribution {
  const { AllocCount = new BigUint64Array(), TotalSize = new BigUint64Array() } = fields;
  const causes = new Map([[NO_CALLER >>> 0, NO_STACK]]);
  const [moved, lost] = [new Map<Gap, number[]>(), new Map<Gap, number[]>()];
  for (let at = 0; at < gaps.length; at += 3) {
    const gap = causes.get(gaps[at + 1]) ?? gapOf(gaps[at + 1]);
    causes.set(gaps[at + 1], gap);
    const lists = gaps[at + 2] ? lost : moved;
    if (!lists.get(gap)?.push(gaps[at])) lists.set(gap, [gaps[at]]);
  }
  const totalsOf = (rows?: readonly number[]): Pick<Attribution, "allocations" | "bytes"> => ({
    allocations: sum(AllocCount, rows),
    bytes: sum(TotalSize, rows),
  });
  const listed = (["lost", "moved"] as const).flatMap((fate) =>
    Array.from({ lost, moved }[fate], ([gap, rows]): AttributionGap => ({ ...gap, fate, ...totalsOf(rows) })),
  );
  return sumAttributions([{ ...totalsOf(), gaps: listed }]);
}

/** Of the given rows, or of all. */
function sum(column: BigUint64Array, rows: readonly number[] | undefined): bigint {
  const halves = halvesOf(column);
  const { length } = rows ?? column;
  let total = 0n;
  for (let first = 0; first < length; first += EXACT_TERMS) {
    let [low, high] = [0, 0];
    for (let i = first, end = Math.min(first + EXACT_TERMS, length); i < end; i++) {
      const at = 2 * (rows ? rows[i] : i);
      low += halves[at];
      high += halves[at + 1];
    }
    total += (BigInt(high) << 32n) + BigInt(low);
  }
  return total;
}
