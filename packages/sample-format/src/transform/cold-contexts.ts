import type { FunctionSamples, SampleProfile } from "../model.js";
import { EntrySums, type TransformOptions } from "./entry-sums.js";

/** Options of {@link trimColdContexts}. */
export interface ColdContextOptions extends TransformOptions {
  /** An entry whose total is below this is cold. */
  readonly threshold: bigint;
  /** Adds each cold entry to that of its last `depth` frames. */
  readonly merge?: boolean;
  /** Drops the cold entries or, with `merge`, those that are still cold afterwards. */
  readonly trim?: boolean;
  /** Defaults to 1, which is the function with no caller. */
  readonly depth?: number;
  /** Trims only entries that have no caller. It has no effect with `merge`. */
  readonly baseOnly?: boolean;
}

/** A profile with its cold contexts merged into shorter ones, dropped, or both. */
export function trimColdContexts(profile: SampleProfile, options: ColdContextOptions): SampleProfile {
  const { threshold, merge = false, trim = false, depth = 1, baseOnly = false } = options;
  if (!(Number.isInteger(depth) && depth >= 1)) throw new RangeError(`a context has at least 1 frame, not ${depth}`);
  const isCold = ({ total }: FunctionSamples): boolean => total < threshold;
  if (!merge) {
    const stays = (entry: FunctionSamples): boolean =>
      !trim || !isCold(entry) || (baseOnly && entry.callers.length > 0);
    return { ...profile, functions: profile.functions.filter(stays) };
  }
  const [kept, shortened] = [new EntrySums(options), new EntrySums(options)];
  for (const entry of profile.functions) {
    const { attributes, callers } = entry;
    if (isCold(entry)) shortened.add(entry, 0, callers.slice(Math.max(0, callers.length + 1 - depth)));
    else kept.add(entry, attributes, callers);
  }
  for (const entry of shortened.finish()) {
    if (!trim || !isCold(entry) || kept.has(entry)) kept.add(entry, 0, entry.callers);
  }
  return { ...profile, functions: kept.finish() };
}
