import type { FunctionSamples, SampleWarning } from "@profkit/sample-format";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { type CountNode, countsOf, nestedEntries } from "./count-tree.js";
import { LineContexts } from "./line-contexts.js";
import { countLines } from "./line-counts.js";
import type { ProfileOptions } from "./options.js";
import { ProbeContexts } from "./probe-contexts.js";
import { countProbes } from "./probe-counts.js";
import { probeWarnings } from "./probe-warnings.js";
import { SampledCode } from "./sampled-code.js";
import { TailCalls } from "./tail-calls.js";
import { type BinaryTraffic, callOffsets, countedOffsets, type Traffic } from "./traffic.js";
import { undescribedWarnings } from "./undescribed-code.js";

/** Counts that have found their functions, and the code that they are of. */
export interface SymbolizedCounts {
  /** A tree of contexts, or the entries of a profile that has none. */
  readonly counts: CountNode | FunctionSamples[];
  readonly code: SampledCode;
  readonly warnings: readonly SampleWarning[];
}

/** Turns counts of addresses into counts of probes or lines. */
export function symbolize(binary: BinaryParts, traffic: BinaryTraffic, options: ProfileOptions): SymbolizedCounts {
  const { contexts, hasContexts, isEstimate } = traffic;
  // llvm-profgen decodes no probes for this option's sake.
  const isAll = options.zeroForAllFunctions && !hasContexts && !binary.usesProbes;
  const counted = isAll ? new Set(binary.functions.ranges) : binary.functions.holding(countedOffsets(contexts));
  const sampled = new Set([...counted, ...binary.functions.holding(callOffsets(contexts))]);
  // With lines, llvm-profgen does not measure a function that it saw only on stacks, which changes what is pre-inlined.
  const measured = binary.usesProbes || isEstimate ? sampled : counted;
  const code = new SampledCode(binary, sampled, { measured, keepDetached: isEstimate });
  const counts = hasContexts ? countContexts(code, traffic, options) : countFlat(code, contexts[0], options);
  const warnings = code.probes ? probeWarnings(binary.functions, sampled, code.probes) : [];
  warnings.push(...undescribedWarnings(code, traffic.addresses ?? contexts));
  return { counts, code, warnings };
}

function countFlat(code: SampledCode, traffic: Traffic, options: ProfileOptions): FunctionSamples[] {
  const { binary, probes } = code;
  const { functions } = binary;
  const listed = options.zeroForAllFunctions ? code.functions : functions.holding(traffic.ranges.from);
  if (probes) return countProbes(functions, probes, traffic, listed, options);
  const root = countLines(binary, code.lines, traffic, listed);
  for (const node of root.children) countsOf(node).raiseCallsToTargets();
  const nodes = root.descendants().reverse();
  if (options.totalsFromCounts) for (const node of nodes) countsOf(node).total = countsOf(node).bodyTotal;
  for (const node of nodes) if (node.parent && !node.isTopLevel) countsOf(node.parent).total += countsOf(node).total;
  return nestedEntries(root);
}

function countContexts(code: SampledCode, { contexts, isEstimate }: BinaryTraffic, options: ProfileOptions): CountNode {
  const { binary, probes } = code;
  const { inferTailCalls = true, maxTailCalls, totalsFromCounts } = options;
  if (probes) {
    const tailCalls = inferTailCalls && !isEstimate ? new TailCalls(binary, contexts, maxTailCalls) : undefined;
    const counter = new ProbeContexts(binary.functions, probes, tailCalls, options);
    for (const traffic of contexts) counter.add(traffic);
    return counter.finish();
  }
  const counter = new LineContexts(binary, code.lines, options, isEstimate);
  for (const traffic of contexts) counter.add(traffic);
  const root = counter.finish();
  for (const { value: counts } of root.descendants()) {
    if (counts && totalsFromCounts) counts.total = counts.bodyTotal;
    counts?.raiseCallsToTargets();
  }
  return root;
}
