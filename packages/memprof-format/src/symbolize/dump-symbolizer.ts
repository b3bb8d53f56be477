import { EMPTY_STACK, type HeapProfile } from "../model/heap-profile.js";
import { selectRows } from "../model/mem-info.js";
import { ProfileBuilder } from "../model/profile-builder.js";
import type { StackTree } from "../model/stack-tree.js";
import type { RawDump } from "../raw/reader.js";
import { type Attribution, type AttributionGap, sumAttributions } from "./attribution.js";
import { type Gap, type Locations, symbolizeAddresses } from "./locations.js";
import type { Mapping } from "./mappings.js";

const NO_STACK: Gap = { reason: "no-stack", binary: undefined };

/** Turns the addresses of one dump into frames and records, in the order that LLVM gives them. */
export function symbolizeDump(
  dump: RawDump,
  mappings: readonly Mapping[],
  onProgress: (fraction: number) => void,
): { profile: HeapProfile; attribution: Attribution } {
  const builder = new ProfileBuilder();
  const locations = symbolizeAddresses(dump.stacks.addresses, mappings, builder, onProgress);
  const leaves = findLeaves(dump, locations);
  const kept = keptBlocks(dump, leaves);
  const stack = buildStacks(dump, locations, kept, builder.stacks);
  addAllocSites(
    locations,
    kept.map((block) => locations.ofAddress[leaves[block]]),
    builder,
  );
  addCallSites(dump, locations, leaves, builder);
  const histograms = new Map<number, BigUint64Array>();
  if (dump.blocks.histograms.size > 0) {
    for (const [context, block] of kept.entries()) {
      const cells = dump.blocks.histograms.get(block);
      if (cells) histograms.set(context, cells);
    }
  }
  const contexts = { length: kept.length, stack, fields: selectRows(dump.blocks.fields, kept), histograms };
  return { profile: builder.finish(contexts), attribution: attribute(dump, locations, leaves) };
}

/** For each block, the index of its first address that has frames, or that of its stack's end. */
function findLeaves({ blocks, stacks }: RawDump, { ofAddress, start }: Locations): Uint32Array {
  const leaves = new Uint32Array(blocks.length);
  for (let block = 0; block < leaves.length; block++) {
    const end = stacks.start[blocks.stack[block] + 1];
    let at = stacks.start[blocks.stack[block]];
    while (at < end && start[ofAddress[at]] === start[ofAddress[at] + 1]) at++;
    leaves[block] = at;
  }
  return leaves;
}

function keptBlocks({ blocks, stacks }: RawDump, leaves: Uint32Array): Uint32Array {
  const kept = new Uint32Array(leaves.length);
  let count = 0;
  for (let block = 0; block < leaves.length; block++) {
    if (leaves[block] < stacks.start[blocks.stack[block] + 1]) kept[count++] = block;
  }
  return kept.subarray(0, count);
}

function buildStacks(
  { blocks, stacks }: RawDump,
  locations: Locations,
  kept: Uint32Array,
  tree: StackTree,
): Uint32Array {
  const rows = new Uint32Array(kept.length);
  for (let context = 0; context < kept.length; context++) {
    const stack = blocks.stack[kept[context]];
    rows[context] = stackOfAddresses(locations, stacks.start[stack], stacks.start[stack + 1], tree);
  }
  return rows;
}

function stackOfAddresses(
  { ofAddress, start, frames }: Locations,
  first: number,
  end: number,
  tree: StackTree,
): number {
  let stack = EMPTY_STACK;
  for (let at = end - 1; at >= first; at--) {
    const innermost = start[ofAddress[at]];
    for (let i = start[ofAddress[at] + 1] - 1; i >= innermost; i--) stack = tree.extend(stack, frames[i]);
  }
  return stack;
}

/** Each function of the inline chain of a context's first location lists the context. */
function addAllocSites({ start, frames }: Locations, firstLocations: Uint32Array, builder: ProfileBuilder): void {
  for (let context = 0; context < firstLocations.length; context++) {
    const end = start[firstLocations[context] + 1];
    for (let i = start[firstLocations[context]]; i < end; i++) {
      builder.allocSites.add(builder.record(builder.functionOf(frames[i])), context);
    }
  }
}

/** Each function of a location's inline chain lists it as a call site, but for the one that only allocates there. */
function addCallSites(
  { blocks, stacks }: RawDump,
  locations: Locations,
  leaves: Uint32Array,
  builder: ProfileBuilder,
): void {
  const { ofAddress, start } = locations;
  // By location: the index in `frames` from which on its functions list it.
  const listedFrom = start.slice(1);
  for (let block = 0; block < leaves.length; block++) {
    for (let at = leaves[block], end = stacks.start[blocks.stack[block] + 1]; at < end; at++) {
      const location = ofAddress[at];
      const from = start[location] + (at === leaves[block] ? 1 : 0);
      if (from >= listedFrom[location]) continue;
      listCallSite(locations, at, from, listedFrom[location], builder);
      listedFrom[location] = from;
    }
  }
}

// A function lists a location once, even if it is in the inline chain twice.
function listCallSite(locations: Locations, at: number, from: number, to: number, builder: ProfileBuilder): void {
  const { ofAddress, start, frames } = locations;
  const stack = stackOfAddresses(locations, at, at + 1, builder.stacks);
  const listed = new Set<number>();
  for (let i = to; i < start[ofAddress[at] + 1]; i++) listed.add(builder.functionOf(frames[i]));
  for (let i = from; i < to; i++) {
    const owner = builder.functionOf(frames[i]);
    if (!listed.has(owner)) builder.callSites.add(builder.record(owner), stack);
    listed.add(owner);
  }
}

function attribute({ blocks, stacks }: RawDump, { ofAddress, gaps }: Locations, leaves: Uint32Array): Attribution {
  const blocksByGap = { lost: new Map<Gap, number[]>(), moved: new Map<Gap, number[]>() };
  for (let block = 0; block < leaves.length; block++) {
    const isLost = leaves[block] === stacks.start[blocks.stack[block] + 1];
    let gap: Gap | undefined;
    // The first address is always in the runtime's allocator.
    for (let at = stacks.start[blocks.stack[block]] + 1; at < leaves[block] && !gap; at++)
      gap = gaps.get(ofAddress[at]);
    if (!gap && !isLost) continue;
    const lists = isLost ? blocksByGap.lost : blocksByGap.moved;
    if (!lists.get(gap ?? NO_STACK)?.push(block)) lists.set(gap ?? NO_STACK, [block]);
  }
  const { AllocCount = new BigUint64Array(), TotalSize = new BigUint64Array() } = blocks.fields;
  const totalsOf = (rows?: readonly number[]): Pick<Attribution, "allocations" | "bytes"> => ({
    allocations: sum(AllocCount, rows),
    bytes: sum(TotalSize, rows),
  });
  const listed = (["lost", "moved"] as const).flatMap((fate) =>
    Array.from(blocksByGap[fate], ([gap, rows]): AttributionGap => ({ ...gap, fate, ...totalsOf(rows) })),
  );
  return sumAttributions([{ ...totalsOf(), gaps: listed }]);
}

/** Of the given rows, or of all. */
function sum(column: BigUint64Array, rows: readonly number[] | undefined): bigint {
  let total = 0n;
  for (let i = 0; i < (rows ?? column).length; i++) total += column[rows ? rows[i] : i];
  return total;
}
