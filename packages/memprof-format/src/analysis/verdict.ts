import { type HeapKernel, takeResults, withKernel } from "../heap-kernel.js";
import type { ContextTable } from "../model/heap-profile.js";
import type { MemInfoField } from "../model/mem-info.js";
import { COLD, HOT } from "../protocol.js";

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

/** The verdict on each context. It is not cold if a field that the rule needs is unknown. */
export function createJudge(contexts: ContextTable, options: VerdictOptions = {}): (context: number) => Verdict {
  const verdicts = withKernel((kernel) => {
    judgeInKernel(kernel, contexts, options);
    return new Uint8Array(takeResults(kernel)[0]);
  });
  return (context: number): Verdict =>
    verdicts[context] === COLD ? "cold" : verdicts[context] === HOT ? "hot" : "notcold";
}

/** Returns the address of the verdicts, which the kernel also gives. */
export function judgeInKernel(kernel: HeapKernel, { length, fields }: ContextTable, options: VerdictOptions): number {
  const { byDensity, coldDensity, coldLifetimeSeconds, hotDensity } = verdictRuleOf(options);
  const columns = [...DENSITY_FIELDS, ...(byDensity ? [] : FIELDS_OF_LLVM_16)].map((field) => fields[field]);
  const list = kernel.put(Uint32Array.from(columns, (column) => (column ? kernel.put(column) : 0)));
  return kernel.exports.judgeContexts(list, length, byDensity, coldDensity, 1000 * coldLifetimeSeconds, hotDensity);
}
