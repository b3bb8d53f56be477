// A discriminator packs up to three numbers: the base, the duplication factor and a copy's id. Each takes 1 bit if it is
// 0, and otherwise 7 or 14 (llvm/Support/Discriminator.h). One that ends in three 1 bits describes a pseudo probe.

const PROBE_MARK = 7;
const PROBE_HAS_BASE = 1 << 28;

/** The part that tells apart the blocks of one line. */
export function baseOf(discriminator: number): number {
  if ((discriminator & PROBE_MARK) !== PROBE_MARK) return firstNumberIn(discriminator);
  return discriminator & PROBE_HAS_BASE ? (discriminator >>> 16) & 7 : probeIndexOf(discriminator);
}

/** How many iterations of a loop one pass of its unrolled or vectorized body stands for. */
export function duplicationFactorOf(discriminator: number): number {
  const baseBits = discriminator & 1 ? 1 : discriminator & 0x40 ? 14 : 7;
  return firstNumberIn(discriminator >>> baseBits) || 1;
}

export function probeIndexOf(discriminator: number): number {
  return (discriminator >>> 3) & (discriminator & PROBE_HAS_BASE ? 0x1fff : 0xffff);
}

function firstNumberIn(bits: number): number {
  if (bits & 1) return 0;
  const low = (bits >>> 1) & 0x1f;
  return bits & 0x40 ? low | ((bits >>> 2) & 0xfe0) : low;
}
