const STATE_WORDS = 624;
const MIDDLE_WORD = 397;

/** The numbers of C++'s `std::mt19937`. */
export class MersenneTwister {
  private readonly state = new Uint32Array(STATE_WORDS);
  private index = 0;

  constructor(seed: number) {
    const { state } = this;
    state[0] = seed;
    for (let i = 1; i < STATE_WORDS; i++) state[i] = Math.imul(1812433253, state[i - 1] ^ (state[i - 1] >>> 30)) + i;
  }

  /** From 0 to 2^32 - 1. */
  next(): number {
    const { state, index } = this;
    this.index = (index + 1) % STATE_WORDS;
    const joined = (state[index] & 0x8000_0000) | (state[this.index] & 0x7fff_ffff);
    let word = state[(index + MIDDLE_WORD) % STATE_WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908_b0df : 0);
    state[index] = word;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    return (word ^ (word >>> 18)) >>> 0;
  }
}
