import { demangle } from "@profkit/binary/demangle";

/** A function, named the same way for every kind of profile. */
export interface NamedFunction {
  /** As the profile stores it: mangled, or a hash where the profile has no more. */
  readonly name: string;
  /** As its source spells it. */
  readonly demangled: string;
  /** `file:line:column`, or `+lines:column` from the function's start, where the profile tells. */
  readonly place?: string;
}

/** A call stack and what was measured in it: counts, samples or bytes. */
export interface WeightedStack {
  /** The innermost function first, and then its callers. */
  readonly frames: readonly NamedFunction[];
  readonly weight: bigint;
}

export function namedFunction(name: string): NamedFunction {
  return { name, demangled: demangle(name) };
}
