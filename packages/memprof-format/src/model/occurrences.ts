import { U64Index } from "@profkit/primitives";

export const NONE = -1;

/**
 * Numbers the rows of a table whose keys may repeat, and pairs them up across rounds: the n-th time that a round meets
 * a key, it is given the n-th row that earlier rounds added for that key.
 */
export class Occurrences {
  private readonly firstRows = new U64Index();
  private readonly next: number[] = [];
  // These three are kept at the first row of each key.
  private readonly last: number[] = [];
  private readonly unpaired: number[] = [];
  private readonly roundMet: number[] = [];
  private round = 0;
  private rowsBeforeRound = 0;

  startRound(): void {
    this.round++;
    this.rowsBeforeRound = this.next.length;
  }

  /** The key's next unpaired row, or `NONE`. A row that `accepts` refuses stays unpaired. */
  pair(a: number, b: number, accepts?: (row: number) => boolean): number {
    const first = this.firstRows.get(a, b);
    if (first === NONE) return NONE;
    const row = this.roundMet[first] === this.round ? this.unpaired[first] : first;
    if (row === NONE || row >= this.rowsBeforeRound || accepts?.(row) === false) return NONE;
    this.roundMet[first] = this.round;
    this.unpaired[first] = this.next[row];
    return row;
  }

  /** Adds a row for the key. Rows count up from 0. */
  add(a: number, b: number): number {
    const row = this.next.length;
    const first = this.firstRows.add(a, b, row);
    this.next.push(NONE);
    this.last.push(row);
    this.unpaired.push(NONE);
    this.roundMet.push(0);
    if (first !== row) this.next[this.last[first]] = row;
    this.last[first] = row;
    return row;
  }
}
