import {
  countThresholds,
  flattenSamples,
  maskDiscriminators,
  nestContexts,
  type SampleProfile,
  type ThresholdOptions,
  trimColdContexts,
} from "@profkit/sample-format";
import { type OnDiagnostic, OptionError } from "../job/job.js";

/** How discriminators are read. */
export interface DiscriminatorOptions {
  /** Takes them for flow-sensitive, which the text form cannot say. */
  readonly profileIsfs?: boolean;
  /** Keeps flow-sensitive discriminators only up to this pass of the compiler. */
  readonly fsDiscriminatorPass?: keyof typeof PASSES;
}

/** What decides which counts are hot and which cold. */
export interface SummaryOptions {
  /** The share of all counts that is hot, in millionths. */
  readonly profileSummaryCutoffHot?: number;
  /** The share of all counts that is not cold, in millionths. */
  readonly profileSummaryCutoffCold?: number;
  readonly profileSummaryHotCount?: bigint;
  readonly profileSummaryColdCount?: bigint;
}

/** What a merge does to its sum. */
export interface ReshapeOptions extends DiscriminatorOptions, SummaryOptions {
  /** Adds each cold context to that of its last frames. */
  readonly sampleMergeColdContext?: boolean;
  /** How many frames those are. Defaults to 1. */
  readonly sampleFrameDepthForColdContext?: number;
  /** Drops cold contexts. */
  readonly sampleTrimColdContext?: boolean;
  readonly convertSampleProfileLayout?: "nest" | "flat";
  /** With `nest`, also adds each inlinee to its function's own entry. */
  readonly generateMergedBaseProfiles?: boolean;
}

const PASSES = { Base: 0, Pass1: 1, Pass2: 2, Pass3: 3, PassLast: 4 } as const;

export function thresholdOptionsOf(options: SummaryOptions): ThresholdOptions {
  return {
    hotShare: options.profileSummaryCutoffHot,
    coldShare: options.profileSummaryCutoffCold,
    hotCount: options.profileSummaryHotCount,
    coldCount: options.profileSummaryColdCount,
  };
}

export function withDiscriminators(
  profile: SampleProfile,
  options: DiscriminatorOptions,
  onWarning: OnDiagnostic,
): SampleProfile {
  const { profileIsfs = false, fsDiscriminatorPass = "PassLast" } = options;
  if (!Object.hasOwn(PASSES, fsDiscriminatorPass)) {
    throw new OptionError("fsDiscriminatorPass", `must be one of ${Object.keys(PASSES).join(", ")}`);
  }
  const fsDiscriminators = profile.fsDiscriminators || profileIsfs;
  if (!fsDiscriminators && fsDiscriminatorPass !== "PassLast") {
    warnOfUnused(options, ["fsDiscriminatorPass"], "on a profile that is not marked as flow-sensitive", onWarning);
  }
  return maskDiscriminators({ ...profile, fsDiscriminators }, PASSES[fsDiscriminatorPass]);
}

/** Applies the options in LLVM's order, and warns of each that cannot apply. */
export function reshaped(sum: SampleProfile, options: ReshapeOptions, onWarning: OnDiagnostic): SampleProfile {
  const { sampleMergeColdContext: merge, sampleTrimColdContext: trim, convertSampleProfileLayout: layout } = options;
  const unused = (names: (keyof ReshapeOptions)[], when: string): void => warnOfUnused(options, names, when, onWarning);
  unused(["profileSummaryCutoffHot", "profileSummaryHotCount"], "on a merge, which stores no threshold");
  if (!merge && !trim)
    unused(["profileSummaryCutoffCold", "profileSummaryColdCount"], "unless cold contexts are merged or trimmed");
  if (!merge) unused(["sampleFrameDepthForColdContext"], "unless cold contexts are merged");
  if (layout !== "nest") unused(["generateMergedBaseProfiles"], "unless contexts are nested");

  let profile = withDiscriminators(sum, options, onWarning);
  if (!profile.contextSensitive) {
    unused(["sampleMergeColdContext", "sampleTrimColdContext"], "on a profile without contexts");
    if (layout === "nest") unused(["convertSampleProfileLayout"], "on a profile without contexts");
  } else if (merge || trim) {
    const threshold = countThresholds(profile, thresholdOptionsOf(options)).cold;
    profile = trimColdContexts(profile, {
      threshold,
      merge,
      trim,
      depth: options.sampleFrameDepthForColdContext,
      onWarning,
    });
  }
  if (layout === "nest")
    return nestContexts(profile, { duplicateIntoBase: options.generateMergedBaseProfiles, onWarning });
  return layout === "flat" ? flattenSamples(profile, { onWarning }) : profile;
}

export function warnOfUnused<Options>(
  options: Options,
  names: readonly (keyof Options & string)[],
  when: string,
  onWarning: OnDiagnostic,
): void {
  for (const option of names) {
    if (options[option] !== undefined && options[option] !== false)
      onWarning({ code: "no-effect", option, message: `${option} has no effect ${when}` });
  }
}
