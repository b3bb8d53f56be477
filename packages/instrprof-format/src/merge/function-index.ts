import { halvesOf, U64Index } from "@profkit/primitives";
import type { FunctionLayout } from "../function-table.js";
import { sameCell, U64Column } from "../u64-column.js";

/** The two hashes of a layout's rows, as halves. */
export interface FunctionKeys {
  readonly nameHashes: Uint32Array;
  readonly hashes: Uint32Array;
}

export function keysOf(layout: FunctionLayout): FunctionKeys {
  return { nameHashes: halvesOf(layout.nameHashes), hashes: halvesOf(layout.hashes) };
}

/** Numbers functions by name and hash, in the order in which they are first seen. */
export class FunctionIndex {
  readonly nameHashes = new U64Column();
  readonly hashes = new U64Column();
  /** From a mix of both hashes to the first function with that mix. The others follow in `next`. */
  private readonly firsts = new U64Index();
  private readonly next: number[] = [];

  get length(): number {
    return this.next.length;
  }

  reserve(functionCount: number): void {
    this.firsts.reserve(functionCount);
  }

  /** The number of a row's function, or -1. */
  find(keys: FunctionKeys, row: number): number {
    const names = this.nameHashes.halves;
    const hashes = this.hashes.halves;
    let found = this.firsts.get(mixLow(keys, row), mixHigh(keys, row));
    while (found >= 0 && !(sameCell(names, found, keys.nameHashes, row) && sameCell(hashes, found, keys.hashes, row))) {
      found = this.next[found];
    }
    return found;
  }

  /** Numbers a function that `find` does not know. */
  add(keys: FunctionKeys, row: number): number {
    const added = this.length;
    const first = this.firsts.add(mixLow(keys, row), mixHigh(keys, row), added);
    this.next.push(first === added ? -1 : this.next[first]);
    if (first !== added) this.next[first] = added;
    this.nameHashes.pushRows(keys.nameHashes, row, 1);
    this.hashes.pushRows(keys.hashes, row, 1);
    return added;
  }
}

function mixLow({ nameHashes, hashes }: FunctionKeys, row: number): number {
  return nameHashes[2 * row] ^ hashes[2 * row];
}

function mixHigh({ nameHashes, hashes }: FunctionKeys, row: number): number {
  return nameHashes[2 * row + 1] ^ hashes[2 * row + 1];
}
