import type { SampleWarning } from "@profkit/sample-format";
import type { FunctionRange, Functions } from "../binary/functions.js";
import type { Probes } from "../binary/probes.js";

// The optimizer drops the context of a few inlined probes in any large program.
const USUAL_DETACHED_SHARE = 0.05;

/** What the compiler got wrong about the sampled functions' probes. */
export function probeWarnings(
  functions: Functions,
  sampled: ReadonlySet<FunctionRange>,
  probes: Probes,
): SampleWarning[] {
  const hasProbes = ({ start, end }: FunctionRange): boolean => probes.firstFrom(start) < probes.firstFrom(end);
  const misplaced = [...sampled].find(
    (part) => !part.isEntry && !hasProbes(part) && functions.named(part.names[0]).some(hasProbes),
  );
  const [undescribed] = probes.undescribed;
  const warnings: SampleWarning[] = [];
  if (undescribed !== undefined) {
    warnings.push({
      code: "faulty-probes",
      message: `samples are left out where a function has no probe descriptor, as ${undescribed} has none`,
      remedy: "Build without -mllvm -hot-cold-split.",
    });
  }
  if (probes.unwantedShare > USUAL_DETACHED_SHARE) {
    warnings.push({
      code: "faulty-probes",
      message: `${Math.round(100 * probes.unwantedShare)}% of the sampled functions' probes have no inline context, and are left out`,
      remedy: "Build with -g or -gline-tables-only.",
    });
  }
  if (misplaced) {
    warnings.push({
      code: "faulty-probes",
      message: `a split-off part of ${misplaced.names[0]} has no probes, which makes counts wrong`,
      remedy: "clang 16 to 21 misplace them when they split a function. Build without splitting, or with clang 22.",
    });
  }
  return warnings;
}
