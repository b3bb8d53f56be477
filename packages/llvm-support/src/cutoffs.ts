import { partitionPoint } from "@profkit/primitives";

/** One row of a profile summary: the largest counts that together make up a share of the total. */
export interface Cutoff {
  /** The share of the total, in millionths. */
  readonly perMillion: number;
  /** The smallest count among them. */
  readonly minCount: bigint;
  /** How many counts it takes. */
  readonly counts: number;
}

const DEFAULT_SHARES = [
  10_000, 100_000, 200_000, 300_000, 400_000, 500_000, 600_000, 700_000, 800_000, 900_000, 950_000, 990_000, 999_000,
  999_900, 999_990, 999_999,
];

/**
 * The detailed summary from which clang takes its hot and cold thresholds. `counts` is sorted in place.
 * `shares` are millionths, and default to LLVM's sixteen.
 */
export function computeCutoffs(counts: BigUint64Array, shares: readonly number[] = DEFAULT_SHARES): Cutoff[] {
  const groups = groupsOfEqualCounts(counts.sort());
  const total = groups.reduce((sum, group) => sum + group.count * BigInt(group.size), 0n);
  let taken = 0;
  let sum = 0n;
  let reached: Omit<Cutoff, "perMillion"> = { minCount: 0n, counts: 0 };
  return shares
    .toSorted((a, b) => a - b)
    .map((perMillion) => {
      const wanted = (total * BigInt(perMillion)) / 1_000_000n;
      while (sum < wanted && taken < groups.length) {
        const { count, size } = groups[taken++];
        sum += count * BigInt(size);
        reached = { minCount: count, counts: reached.counts + size };
      }
      return { perMillion, ...reached };
    });
}

function groupsOfEqualCounts(rising: BigUint64Array): { count: bigint; size: number }[] {
  const groups: { count: bigint; size: number }[] = [];
  for (let end = rising.length; end > 0; ) {
    const count = rising[end - 1];
    const start = rising[end - 2] === count ? partitionPoint(end, (at) => rising[at] < count) : end - 1;
    groups.push({ count, size: end - start });
    end = start;
  }
  return groups;
}
