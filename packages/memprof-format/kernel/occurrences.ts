import { allocate } from "@profkit/primitives/kernel/heap";
import { U64Index } from "@profkit/primitives/kernel/u64-index";
import { Vector } from "@profkit/primitives/kernel/vector";
import { newIndex, newVector } from "./columns";

export const NONE: u32 = u32.MAX_VALUE;

@unmanaged
class Row {
  /** The key's next row. */
  next: u32;
  // These three are kept at the first row of each key.
  last: u32;
  unpaired: u32;
  roundMet: u32;
}

const ROW_BYTES: u32 = 16;

/**
 * Numbers the rows of a table whose keys may repeat, and pairs them up across rounds: the n-th time that a round meets
 * a key, it is given the n-th row that earlier rounds added for that key.
 */
@unmanaged
export class Occurrences {
  firstRows: U64Index;
  rows: Vector;
  round: u32;
  rowsBeforeRound: u32;

  get length(): u32 {
    return u32(this.rows.byteLength) / ROW_BYTES;
  }

  reserve(rowCount: u32): void {
    this.firstRows.reserve(rowCount);
    this.rows.reserve(u64(ROW_BYTES) * rowCount);
  }

  startRound(): void {
    this.round++;
    this.rowsBeforeRound = this.length;
  }

  /** The key's next unpaired row, or `NONE`. */
  pair(key: u64): u32 {
    const first = u32(this.firstRows.get(key));
    if (first === NONE) return NONE;
    const state = this.at(first);
    const row = state.roundMet === this.round ? state.unpaired : first;
    if (row >= this.rowsBeforeRound) return NONE;
    state.roundMet = this.round;
    state.unpaired = this.at(row).next;
    return row;
  }

  /** Adds a row for the key. Rows count up from 0. */
  add(key: u64): u32 {
    const row = this.length;
    const first = this.firstRows.add(key, row);
    const added = changetype<Row>(this.rows.extend(ROW_BYTES));
    added.next = added.unpaired = NONE;
    added.roundMet = 0;
    if (first !== row) this.at(this.at(first).last).next = row;
    this.at(first).last = row;
    return row;
  }

  private at(row: u32): Row {
    return changetype<Row>(this.rows.start + ROW_BYTES * row);
  }
}

export function newOccurrences(): Occurrences {
  const occurrences = changetype<Occurrences>(allocate(offsetof<Occurrences>()));
  occurrences.firstRows = newIndex();
  occurrences.rows = newVector();
  return occurrences;
}
