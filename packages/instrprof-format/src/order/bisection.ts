// Recursive graph bisection (Dhulipala et al., "Compressing graphs and indexes with recursive graph bisection").
// The limits, the random numbers, the ties and the single precision are LLVM's, since each of them shapes the order.
import { MersenneTwister } from "./mersenne-twister.js";

/** Something to place, near those with which it shares groups. */
export interface Item {
  groups: Uint32Array;
}

const MAX_DEPTH = 18;
const MAX_ROUNDS = 40;
const SKIP_CHANCE = Math.fround(0.1);
const [LEFT, RIGHT] = [0, 1];
const { fround } = Math;

/** Improves an order of items. Their groups are numbered below `groupCount`, and are overwritten. */
export function arrange<T extends Item>(items: readonly T[], groupCount: number, treeNode = 1): readonly T[] {
  if (items.length <= 1 || treeNode >= 2 ** MAX_DEPTH) return items;
  const keptCount = keepTellingGroups(items, groupCount);
  const sides = new Halves(items, keptCount, treeNode).improve();
  return [LEFT, RIGHT].flatMap((side) =>
    arrange(
      items.filter((_, at) => sides[at] === side),
      keptCount,
      2 * treeNode + side,
    ),
  );
}

/** Drops the groups that hold one item or all of them, numbers the others from 0, and returns how many they are. */
function keepTellingGroups(items: readonly Item[], groupCount: number): number {
  const sizes = groupSizes(items, groupCount);
  const numbers = new Int32Array(groupCount);
  let keptCount = 0;
  for (let group = 0; group < groupCount; group++) {
    numbers[group] = sizes[group] > 1 && sizes[group] < items.length ? keptCount++ : -1;
  }
  for (const item of items) {
    const { groups } = item;
    let length = 0;
    for (let i = 0; i < groups.length; i++) {
      if (numbers[groups[i]] >= 0) groups[length++] = numbers[groups[i]];
    }
    item.groups = groups.subarray(0, length);
  }
  return keptCount;
}

export function groupSizes(items: readonly Item[], groupCount: number): Uint32Array {
  const sizes = new Uint32Array(groupCount);
  for (const { groups } of items) for (let i = 0; i < groups.length; i++) sizes[groups[i]]++;
  return sizes;
}

/** A split of items in two, which is improved by swapping them so that each group gathers on one side. */
class Halves {
  private readonly items: readonly Item[];
  private readonly sides: Uint8Array;
  /** Two cells a group: its items on each side. */
  private readonly members: Uint32Array;
  private readonly seed: number;
  private random: MersenneTwister | undefined;

  constructor(items: readonly Item[], groupCount: number, seed: number) {
    this.items = items;
    this.seed = seed;
    this.sides = new Uint8Array(items.length).fill(RIGHT, Math.ceil(items.length / 2));
    this.members = new Uint32Array(2 * groupCount);
    for (const [at, { groups }] of items.entries()) this.count(groups, this.sides[at], 1);
  }

  /** Each item's side in the end. */
  improve(): Uint8Array {
    for (let round = 0, moved = true; moved && round < MAX_ROUNDS; round++) {
      const gains = this.gains();
      const [left, right] = this.bySide().map((places) => places.sort((a, b) => gains[b] - gains[a]));
      moved = false;
      for (let i = 0; i < left.length && i < right.length && gains[left[i]] + gains[right[i]] > 0; i++) {
        if (this.move(left[i])) moved = true;
        if (this.move(right[i])) moved = true;
      }
    }
    return this.sides;
  }

  /** What each item would save by changing sides alone. */
  private gains(): Float32Array {
    const { members, sides } = this;
    const savings = new Float32Array(members.length);
    for (let cell = 0; cell < members.length; cell++) {
      const [here, there] = [members[cell], members[cell ^ 1]];
      if (here > 0) savings[cell] = closeness(here - 1, there + 1) - closeness(here, there);
    }
    const gains = new Float32Array(sides.length);
    this.items.forEach(({ groups }, at) => {
      let gain = 0;
      for (let i = 0; i < groups.length; i++) gain = fround(gain + savings[2 * groups[i] + sides[at]]);
      gains[at] = gain;
    });
    return gains;
  }

  // Items on the wrong end trade places, outermost first. That decides between equal gains.
  private bySide(): [number[], number[]] {
    const places = [...this.sides.keys()];
    let leftCount = 0;
    for (let last = places.length - 1; leftCount <= last; ) {
      if (this.sides[places[leftCount]] === LEFT) leftCount++;
      else if (this.sides[places[last]] === RIGHT) last--;
      else [places[leftCount], places[last]] = [places[last], places[leftCount]];
    }
    return [places.slice(0, leftCount), places.slice(leftCount)];
  }

  // A move is now and then skipped, which leads out of local optima.
  private move(at: number): boolean {
    this.random ??= new MersenneTwister(this.seed);
    if (fround(this.random.next()) / 2 ** 32 <= SKIP_CHANCE) return false;
    this.count(this.items[at].groups, this.sides[at], -1);
    this.sides[at] ^= 1;
    this.count(this.items[at].groups, this.sides[at], 1);
    return true;
  }

  private count(groups: Uint32Array, side: number, change: number): void {
    for (let i = 0; i < groups.length; i++) this.members[2 * groups[i] + side] += change;
  }
}

/** Rises as a group's items gather on one side. */
function closeness(here: number, there: number): number {
  return fround(fround(here * fround(Math.log2(here + 1))) + fround(there * fround(Math.log2(there + 1))));
}
