import type { SampleWarning } from "@profkit/sample-format";
import type { FunctionRange } from "../binary/functions.js";
import type { SampledCode } from "./sampled-code.js";
import type { Traffic } from "./traffic.js";

// Any program has some such code, as that which starts it.
const USUAL_SHARE = 0.01;

/** What ties samples to a binary's source, and the flag that makes it. */
export function basisOf(usesProbes: boolean): [what: string, flag: string] {
  return usesProbes ? ["probes", "-fpseudo-probe-for-profiling"] : ["debug info", "-g"];
}

/** Tells of the samples in code that has no probes or no lines, and so is not in the profile. */
export function undescribedWarnings({ binary, probes }: SampledCode, sampled: readonly Traffic[]): SampleWarning[] {
  const hasProbes = ({ start, end }: FunctionRange): boolean =>
    !probes || probes.firstFrom(start) < probes.firstFrom(end);
  const byOffset = new Map<number, number>();
  for (const { ranges } of sampled) {
    ranges.visit((start, _, count) => byOffset.set(start, (byOffset.get(start) ?? 0) + count));
  }
  let [total, leftOut, hottest] = [0, 0, { offset: 0, count: 0 }];
  for (const [offset, count] of byOffset) {
    total += count;
    const range = binary.functions.at(offset);
    if (range && (hasProbes(range) || binary.functions.named(range.names[0]).some(hasProbes))) continue;
    leftOut += count;
    if (count > hottest.count) hottest = { offset, count };
  }
  if (leftOut <= total * USUAL_SHARE) return [];
  const [what, flag] = basisOf(probes !== undefined);
  const name = binary.symbolAt(hottest.offset);
  const share = ((100 * leftOut) / total).toFixed(1);
  return [
    {
      code: "left-out",
      message: `${share}% of the binary's samples are left out: they fell on code with no ${what}${name ? `, such as ${name}` : ""}`,
      remedy: `If clang is to optimize that code, build it with ${flag}.`,
    },
  ];
}
