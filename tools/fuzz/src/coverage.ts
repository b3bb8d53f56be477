/** Istanbul's counters: for each file, one a statement and a list for each branch. */
type Counters = Record<string, { s: Record<number, number>; b: Record<number, number[]> }>;

/** Remembers what the inputs so far have made a loaded bundle do. */
export class Coverage {
  private readonly groups: [counters: Record<number, number>, length: number][] = [];
  /** For each counter, a bit for each power of two that it has reached, so that a longer loop is news too. */
  private readonly magnitudes: Uint32Array;

  constructor() {
    for (const { s, b } of Object.values((globalThis as { __coverage__?: Counters }).__coverage__ ?? {})) {
      for (const counters of [s, ...Object.values(b)]) this.groups.push([counters, Object.keys(counters).length]);
    }
    this.magnitudes = new Uint32Array(this.groups.reduce((sum, [, length]) => sum + length, 0));
  }

  /** How many statements and branches have run. */
  get reached(): number {
    return this.magnitudes.filter((bits) => bits !== 0).length;
  }

  /** Clears the counters, and says whether they showed anything new. */
  collect(): boolean {
    let isNew = false;
    let first = 0;
    for (const [counters, length] of this.groups) {
      for (let index = 0; index < length; index++) {
        if (counters[index] === 0) continue;
        const bit = 1 << Math.clz32(counters[index]);
        isNew ||= (this.magnitudes[first + index] & bit) === 0;
        this.magnitudes[first + index] |= bit;
        counters[index] = 0;
      }
      first += length;
    }
    return isNew;
  }
}
