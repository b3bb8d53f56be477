import { halvesOf } from "@profkit/primitives";
import type { MemInfoColumns, MemInfoField } from "../model/mem-info.js";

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

/** The rule that some {@link VerdictOptions} come to. */
export interface VerdictRule {
  /** False for LLVM 16, whose `coldDensity` is of accesses a byte, and which goes by the shortest lifetime. */
  readonly byDensity: boolean;
  readonly coldLifetimeSeconds: number;
  readonly coldDensity: number;
  /** Infinite if nothing is hot. */
  readonly hotDensity: number;
  /** The fields without which nothing is cold. */
  readonly fields: readonly MemInfoField[];
}

const OLDEST_WITH_DENSITY_RULE = 17;
const OLDEST_WITHOUT_HOT_HINTS = 20;
const DENSITY_FIELDS = ["AllocCount", "TotalLifetime", "TotalLifetimeAccessDensity"] as const;
const FIELDS_OF_LLVM_16 = ["MaxAccessCount", "MinSize", "MinLifetime"] as const;

/** Fills in clang's defaults. */
export function verdictRuleOf(options: VerdictOptions = {}): VerdictRule {
  const release = options.llvmRelease ?? OLDEST_WITHOUT_HOT_HINTS;
  const byDensity = release >= OLDEST_WITH_DENSITY_RULE;
  const hintsHot = byDensity && release < OLDEST_WITHOUT_HOT_HINTS;
  return {
    byDensity,
    coldLifetimeSeconds: options.coldLifetimeSeconds ?? 200,
    coldDensity: options.coldDensity ?? (byDensity ? 0.05 : 10),
    hotDensity: options.hotDensity ?? (hintsHot ? 1000 : Number.POSITIVE_INFINITY),
    fields: byDensity ? DENSITY_FIELDS : FIELDS_OF_LLVM_16,
  };
}

/** The verdict on each row of the blocks. A context is not cold if a field that the rule needs is unknown. */
export function createJudge(fields: MemInfoColumns, options: VerdictOptions = {}): (context: number) => Verdict {
  const rule = verdictRuleOf(options);
  const coldMilliseconds = 1000 * rule.coldLifetimeSeconds;
  const coldDensity = Math.fround(rule.coldDensity);
  const [count, lifetime, densities] = DENSITY_FIELDS.map((field) => floatsOf(fields[field]));
  const [accesses, size, shortest] = rule.byDensity ? [] : FIELDS_OF_LLVM_16.map((field) => floatsOf(fields[field]));
  return (context: number): Verdict => {
    // The runtime stores densities in hundredths.
    const density = Math.fround(Math.fround(densities[context] / count[context]) / 100);
    const isCold = rule.byDensity
      ? density < coldDensity && Math.fround(lifetime[context] / count[context]) >= coldMilliseconds
      : Math.fround(accesses[context] / size[context]) < coldDensity && shortest[context] >= coldMilliseconds;
    if (isCold) return "cold";
    return density > rule.hotDensity ? "hot" : "notcold";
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
