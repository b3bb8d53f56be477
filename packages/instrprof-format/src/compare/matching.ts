// Finds the same names, and the same functions, in two layouts.
import { halvesOf, U64Index } from "@profkit/primitives";
import type { FunctionLayout } from "../layout.js";

/** A number for the name of each row of two layouts. Numbers rise from 0 as the names first occur. */
export interface NameNumbers {
  readonly first: Uint32Array;
  readonly second: Uint32Array;
  /** Each name's first row, where the rows of the second layout are counted on from those of the first. */
  readonly leads: Uint32Array;
  /** The names below this are those of the first layout. */
  readonly countInFirst: number;
}

/** For each of two layouts, the first row of each name that the other lacks. */
export function unsharedRows(first: FunctionLayout, second: FunctionLayout): [first: number[], second: number[]] {
  const { second: names, leads, countInFirst } = numberNames(first, second);
  const isShared = new Uint8Array(leads.length);
  for (let row = 0; row < names.length; row++) isShared[names[row]] = 1;
  const onlyFirst: number[] = [];
  for (let name = isShared.indexOf(0); name >= 0; name = isShared.indexOf(0, name + 1)) onlyFirst.push(leads[name]);
  return [onlyFirst, Array.from(leads.subarray(countInFirst), (lead) => lead - first.length)];
}

export function numberNames(first: FunctionLayout, second: FunctionLayout): NameNumbers {
  const index = new NameIndex(first, second);
  const inFirst = index.numberRows(first, 0);
  const countInFirst = index.count;
  const inSecond = index.numberRows(second, first.length);
  return { first: inFirst, second: inSecond, leads: index.leads.subarray(0, index.count), countInFirst };
}

/**
 * For each row of the second layout, the row of the first with its name and hash, or a number beyond the first's rows.
 * Gives undefined if a layout has two such rows.
 */
export function partnerRows(
  first: FunctionLayout,
  second: FunctionLayout,
  names: NameNumbers,
): Uint32Array | undefined {
  const hashes = new JoinedColumn(first.hashes, second.hashes);
  const [otherHashes, otherFunctions] = [new U64Index(), new U64Index()];
  // A name seldom has a second hash, so only those go into a table.
  const firstRowLike = (row: number, name: number): number => {
    const [lead, low, high] = [names.leads[name], hashes.half(row, 0), hashes.half(row, 1)];
    if (hashes.holds(lead, low, high)) return lead;
    return otherFunctions.add(name, otherHashes.add(low, high, row), row);
  };
  for (let row = 0; row < first.length; row++) {
    if (firstRowLike(row, names.first[row]) !== row) return undefined;
  }
  const partners = new Uint32Array(second.length);
  const isTaken = new Uint8Array(first.length + second.length);
  for (let row = 0; row < second.length; row++) {
    partners[row] = firstRowLike(first.length + row, names.second[row]);
    if (isTaken[partners[row]]++ > 0) return undefined;
  }
  return partners;
}

/** Two 64-bit columns, read as one. */
class JoinedColumn {
  private readonly first: Uint32Array;
  private readonly second: Uint32Array;

  constructor(first: BigUint64Array, second: BigUint64Array) {
    this.first = halvesOf(first);
    this.second = halvesOf(second);
  }

  half(row: number, which: 0 | 1): number {
    const cell = 2 * row + which;
    return cell < this.first.length ? this.first[cell] : this.second[cell - this.first.length];
  }

  holds(row: number, low: number, high: number): boolean {
    return this.half(row, 0) === low && this.half(row, 1) === high;
  }
}

/** Its buckets go by a name hash's low bits, as an indexed file's do, so that such a file's rows sweep it in order. */
class NameIndex {
  count = 0;
  readonly leads: Uint32Array;
  private readonly nameHashes: JoinedColumn;
  /** A bucket's first name plus 1, or 0; and likewise each name's next. */
  private readonly buckets: Uint32Array;
  private readonly nexts: Uint32Array;

  constructor(first: FunctionLayout, second: FunctionLayout) {
    this.nameHashes = new JoinedColumn(first.nameHashes, second.nameHashes);
    this.buckets = new Uint32Array(2 ** Math.ceil(Math.log2(first.length + second.length + 1)));
    this.leads = new Uint32Array(first.length + second.length);
    this.nexts = new Uint32Array(first.length + second.length);
  }

  numberRows(layout: FunctionLayout, firstRow: number): Uint32Array {
    const halves = halvesOf(layout.nameHashes);
    const names = new Uint32Array(layout.length);
    for (let row = 0; row < names.length; row++)
      names[row] = this.add(halves[2 * row], halves[2 * row + 1], firstRow + row);
    return names;
  }

  private add(low: number, high: number, row: number): number {
    const { buckets, nexts, leads } = this;
    const bucket = low & (buckets.length - 1);
    for (let link = buckets[bucket]; link > 0; link = nexts[link - 1]) {
      if (this.nameHashes.holds(leads[link - 1], low, high)) return link - 1;
    }
    leads[this.count] = row;
    nexts[this.count] = buckets[bucket];
    buckets[bucket] = this.count + 1;
    return this.count++;
  }
}
