/** Beyond this, one more half could be rounded. */
const MAX_PART = 2 ** 52;

/** An exact sum of counts that makes no `bigint` for each. */
export class CountSum {
  private lows = 0;
  private highs = 0;
  private carried = 0n;

  /** Adds the count at `index` of a column's halves. */
  add(halves: Uint32Array, index: number): void {
    this.lows += halves[2 * index];
    this.highs += halves[2 * index + 1];
    if (this.lows + this.highs > MAX_PART) this.carry();
  }

  total(): bigint {
    this.carry();
    return this.carried;
  }

  private carry(): void {
    this.carried += (BigInt(this.highs) << 32n) + BigInt(this.lows);
    this.lows = this.highs = 0;
  }
}
