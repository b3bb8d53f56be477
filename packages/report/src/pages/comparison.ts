import { type Comparison, type LoadedProfile, stacksOf } from "@profkit/profiles";
import { heapGrowthData } from "./heap-growth.js";
import { countOf, PageBuilder, type PageOptions } from "./page-builder.js";
import { StackPairs } from "./stack-pairs.js";

/** Options of {@link writeComparisonPage}. */
export interface ComparisonPageOptions extends PageOptions {
  /** The two sample profiles that were compared, for a differential flame graph. A heap's needs none. */
  readonly profiles?: readonly [older: LoadedProfile, newer: LoadedProfile];
}

/** A page of the functions whose share moved, or of how a heap grew, from the result of `diff` in `@profkit/profiles`. */
export function writeComparisonPage(comparison: Comparison, options: ComparisonPageOptions = {}): Uint8Array {
  const page = new PageBuilder(options);
  if (comparison.growth) return page.finish(heapGrowthData(comparison.growth, page));
  const { changes, unit, similarity, unchanged } = comparison;
  const listed = changes.slice(0, page.maxFunctions);
  page.noteOmitted(listed.length, changes.length, "largest changes");
  return page.finish({
    kind: "comparison",
    profileKind: comparison.kind,
    similarity,
    unchanged,
    unlisted: changes.length - listed.length,
    measures: [{ unit, older: countOf(comparison.oldTotal), newer: countOf(comparison.newTotal) }],
    movers: listed.map(({ subject, status, oldCount, newCount }) => {
      const { name, demangled } = subject();
      return { name: page.names.add(name, demangled), status, older: [countOf(oldCount)], newer: [countOf(newCount)] };
    }),
    graph: options.profiles && pairStacks(options.profiles, page).finish(),
  });
}

function pairStacks([older, newer]: readonly [LoadedProfile, LoadedProfile], { names }: PageBuilder): StackPairs {
  const pairs = new StackPairs(names);
  for (const { frames, weight } of stacksOf(older)) pairs.add("older", frames, [weight]);
  for (const { frames, weight } of stacksOf(newer)) pairs.add("newer", frames, [weight]);
  return pairs;
}
