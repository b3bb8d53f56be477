import { halvesOf } from "@profkit/primitives";
import type { MemInfoColumns } from "../model/mem-info.js";

/** The hint that clang derives for an allocation context. */
export type Verdict = "cold" | "notcold" | "hot";

/** The thresholds behind a {@link Verdict}. Each defaults to clang's. */
export interface VerdictOptions {
  /** Cold needs a mean lifetime of at least this. Defaults to 200. */
  readonly coldLifetimeSeconds?: number;
  /** Cold needs fewer accesses than this for each byte and second. Defaults to 0.05; for LLVM 16, to 10 a byte. */
  readonly coldDensity?: number;
  /** Hot needs more accesses than this for each byte and second. Defaults to 1000 for LLVM 17 to 19, else to never. */
  readonly hotDensity?: number;
  /** The clang whose rules apply. Defaults to the newest. */
  readonly llvmRelease?: number;
}

/** The mean lifetime that clang needs by default to call a context cold. */
export const DEFAULT_COLD_LIFETIME_SECONDS = 200;

const OLDEST_WITH_DENSITY_RULE = 17;
const OLDEST_WITHOUT_HOT_HINTS = 20;

/** The verdict on each row of the blocks. A context is not cold if a field that the rule needs is unknown. */
export function createJudge(fields: MemInfoColumns, options: VerdictOptions = {}): (context: number) => Verdict {
  const release = options.llvmRelease ?? OLDEST_WITHOUT_HOT_HINTS;
  const coldMilliseconds = 1000 * (options.coldLifetimeSeconds ?? DEFAULT_COLD_LIFETIME_SECONDS);
  if (release < OLDEST_WITH_DENSITY_RULE) {
    const [accesses, size, lifetime] = [fields.MaxAccessCount, fields.MinSize, fields.MinLifetime].map(floatsOf);
    const coldAccesses = Math.fround(options.coldDensity ?? 10);
    return (context: number): Verdict => {
      const isIdle = Math.fround(accesses[context] / size[context]) < coldAccesses;
      return isIdle && lifetime[context] >= coldMilliseconds ? "cold" : "notcold";
    };
  }
  const [count, lifetime, densities] = [fields.AllocCount, fields.TotalLifetime, fields.TotalLifetimeAccessDensity].map(
    floatsOf,
  );
  const coldDensity = Math.fround(options.coldDensity ?? 0.05);
  const hotDensity = options.hotDensity ?? (release < OLDEST_WITHOUT_HOT_HINTS ? 1000 : Number.POSITIVE_INFINITY);
  return (context: number): Verdict => {
    // The runtime stores densities in hundredths.
    const density = Math.fround(Math.fround(densities[context] / count[context]) / 100);
    if (density < coldDensity && Math.fround(lifetime[context] / count[context]) >= coldMilliseconds) return "cold";
    return density > hotDensity ? "hot" : "notcold";
  };
}

// clang divides in 32-bit floats, which decides the cases at a threshold. An unknown field has no rows, and so
// fails every comparison.
function floatsOf(column: BigUint64Array = new BigUint64Array()): Float32Array {
  const halves = halvesOf(column);
  const floats = new Float32Array(column.length);
  for (let row = 0; row < floats.length; row++) floats[row] = halves[2 * row + 1] * 2 ** 32 + halves[2 * row];
  return floats;
}
