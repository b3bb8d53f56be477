import { FormatError } from "@profkit/primitives";
import type { SampleWarning } from "@profkit/sample-format";
import { distinctNames, emptyProfile, hasUniqueSuffix, type SampleProfile, type Samples } from "@profkit/sample-format";
import type { FunctionRange } from "../binary/functions.js";
import type { Probes } from "../binary/probes.js";
import type { BinaryParts } from "../binary/profiled-binary.js";
import { contextFunctions } from "./context-profile.js";
import { flatFunctions } from "./flat-profile.js";
import type { Traffic } from "./traffic.js";

/** A profile that was made from samples. */
export interface GeneratedProfile {
  readonly profile: SampleProfile;
  readonly warnings: readonly SampleWarning[];
}

// Each translation unit has its own functions of these names, so a profile of them would fit none.
const AMBIGUOUS_NAME = /^(__cxx_global_var_init|__tls_init)/;
// The optimizer drops the context of a few inlined probes in any large program.
const USUAL_STRAY_SHARE = 0.05;

/** Turns counts of addresses into counts of probes: one `Traffic` gives a flat profile, a list of them contexts. */
export function symbolize(
  binary: BinaryParts,
  traffic: Traffic | Traffic[],
  { isEstimate = false }: { readonly isEstimate?: boolean } = {},
): GeneratedProfile {
  const contextSensitive = Array.isArray(traffic);
  const offsets = new Set<number>();
  for (const { calls, ranges, branches } of [traffic].flat()) {
    for (const column of [calls, ranges.from, branches.from, branches.to])
      for (const offset of column) offsets.add(offset);
  }
  const sampled = binary.functionsAt(offsets);
  const probes = binary.decodeProbes(sampled, { keepStrays: isEstimate });
  const functions = withoutAmbiguous(
    contextSensitive ? contextFunctions(binary, probes, traffic) : flatFunctions(binary, probes, traffic),
  );
  if (!functions.some(({ total }) => total > 0n)) {
    throw new FormatError({
      code: "missing",
      message: "no sample fell on code that has probes",
      remedy: "Record for longer, and build the code that runs with -fpseudo-probe-for-profiling.",
    });
  }
  const profile = {
    ...emptyProfile(),
    probeBased: true,
    contextSensitive,
    fsDiscriminators: binary.hasFsDiscriminators,
    functions,
  };
  profile.uniqueSuffixes = hasUniqueSuffix(distinctNames(profile));
  return { profile, warnings: warningsAbout(binary, sampled, probes) };
}

function withoutAmbiguous<T extends Samples>(list: readonly T[]): T[] {
  const kept = list.filter(({ name }) => !AMBIGUOUS_NAME.test(name));
  for (const samples of kept) if (samples.inlinees.length > 0) samples.inlinees = withoutAmbiguous(samples.inlinees);
  return kept;
}

function warningsAbout(
  { functions }: BinaryParts,
  sampled: ReadonlySet<FunctionRange>,
  probes: Probes,
): SampleWarning[] {
  const hasProbes = ({ start, end }: FunctionRange): boolean => probes.between(start, end - 1).length > 0;
  const misplaced = [...sampled].find(
    (part) => !part.isEntry && !hasProbes(part) && functions.partsOf(part).some(hasProbes),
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
  if (probes.unwantedShare > USUAL_STRAY_SHARE) {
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
