// From counts of addresses to the profile that clang reads.
import { FormatError } from "@profkit/primitives";
import {
  countThresholds,
  emptyProfile,
  type FunctionSamples,
  hasUniqueSuffix,
  nestContexts,
  SAMPLE_ATTRIBUTES,
  type SampleProfile,
  type Samples,
  type SampleWarning,
  trimColdContexts,
} from "@profkit/sample-format";
import type { BinaryParts, ProfiledBinary } from "./binary/profiled-binary.js";
import { HashOrder } from "./generate/call-tree.js";
import { type CountNode, contextEntries, entriesWithoutContexts, treeOfContexts } from "./generate/count-tree.js";
import type { PreInlinerOptions, ProfileOptions } from "./generate/options.js";
import { SampledCode } from "./generate/sampled-code.js";
import { symbolize } from "./generate/symbolize.js";
import type { BinaryTraffic } from "./generate/traffic.js";
import { basisOf } from "./generate/undescribed-code.js";
import { CodeSizes } from "./pre-inliner/code-sizes.js";
import { preInline } from "./pre-inliner/pre-inliner.js";

/** A profile that was made from samples. */
export interface GeneratedProfile {
  readonly profile: SampleProfile;
  readonly warnings: readonly SampleWarning[];
}

/** The counts that make up the first tenth of all, in millionths. */
const HOTTEST_SHARE = 100_000;

/** It gives `undefined` if no sample fell on code that has probes or lines. */
export function makeProfile(
  binary: BinaryParts,
  traffic: BinaryTraffic,
  options: ProfileOptions,
): GeneratedProfile | undefined {
  const { counts, code, warnings } = symbolize(binary, traffic, options);
  const isFlat = Array.isArray(counts);
  if (!(isFlat ? counts.some(({ total }) => total > 0n) : hasSamples(counts))) return undefined;
  const profile = isFlat ? finishFlat(profileOf(binary, counts), options) : finishContexts(counts, code, options);
  return { profile: withLastTouches(profile, binary, options), warnings };
}

function hasSamples(root: CountNode): boolean {
  const ran = ({ value }: CountNode): boolean => value !== undefined && value.total > 0;
  return root.children.some(ran) || root.descendants().some(ran);
}

/** The error for when `makeProfile` gives none. */
export function nothingDescribed({ usesProbes }: BinaryParts): FormatError {
  const [what, flag] = basisOf(usesProbes);
  return new FormatError({
    code: "missing",
    message: `no sample fell on code that has ${what}`,
    remedy: `Record for longer, and build the code that runs with ${flag}.`,
  });
}

/** Applies the pre-inliner, the handling of cold contexts and nesting to a profile that was made without them. */
export function refineProfile(
  profile: SampleProfile,
  profiled: ProfiledBinary,
  options: ProfileOptions = {},
): SampleProfile {
  const binary = profiled.parts;
  if (profile.md5Names || profile.probeBased !== binary.usesProbes) {
    const basis = profile.probeBased ? "probes" : "lines";
    throw new FormatError({
      code: "mismatch",
      message: profile.md5Names
        ? "the profile has hashes for names, so its functions cannot be found in the binary"
        : `the profile is based on ${basis}, but the binary's would not be`,
      remedy: "Give the binary that the profile was made from, and a profile with full names.",
    });
  }
  if (!profile.contextSensitive) return withLastTouches(finishFlat(structuredClone(profile), options), binary, options);
  const root = treeOfContexts(profile.functions);
  const functions = new Set(root.descendants().flatMap(({ name }) => binary.functions.named(name)));
  return withLastTouches(finishContexts(root, new SampledCode(binary, functions), options), binary, options);
}

export function profileOf(binary: BinaryParts, functions: FunctionSamples[]): SampleProfile {
  return { ...emptyProfile(), probeBased: binary.usesProbes, fsDiscriminators: binary.hasFsDiscriminators, functions };
}

function finishFlat(profile: SampleProfile, { trimCold, thresholds }: ProfileOptions): SampleProfile {
  if (!trimCold) return profile;
  return trimColdContexts(profile, { threshold: countThresholds(profile, thresholds).cold, trim: true });
}

function finishContexts(root: CountNode, code: SampledCode, options: ProfileOptions): SampleProfile {
  const { preInliner = true, mergeColdContexts = !preInliner, trimCold, nest = true, thresholds } = options;
  const isPreInlined = preInliner !== false;
  const needsThresholds = isPreInlined || mergeColdContexts || trimCold;
  const summed = profileOf(code.binary, needsThresholds ? entriesWithoutContexts(root) : []);
  if (isPreInlined) runPreInliner(root, code, summed, options, preInliner === true ? {} : preInliner);
  let profile = { ...profileOf(code.binary, contextEntries(root)), contextSensitive: true, preInlined: isPreInlined };
  if (mergeColdContexts || trimCold) {
    profile = trimColdContexts(profile, {
      threshold: countThresholds(summed, thresholds).hot,
      merge: mergeColdContexts,
      trim: trimCold,
      depth: options.coldContextDepth,
      baseOnly: isPreInlined,
    });
  }
  return nest ? nestContexts(profile, { duplicateIntoBase: options.duplicateIntoBase }) : profile;
}

function runPreInliner(
  root: CountNode,
  code: SampledCode,
  summed: SampleProfile,
  { thresholds }: ProfileOptions,
  options: PreInlinerOptions,
): void {
  const order = new HashOrder();
  const sizes = options.useCodeSize === false ? undefined : new CodeSizes(code, order);
  const sizeOf = (context: CountNode): number => sizes?.sizeOf(context) ?? context.value?.siteCount ?? 0;
  const { hot, cold } = countThresholds(summed, { ...thresholds, hotShare: HOTTEST_SHARE, hotCount: undefined });
  preInline(root, { order, sizeOf, coldCount: Number(cold), hottestCount: Number(hot) }, options);
}

function withLastTouches(profile: SampleProfile, binary: BinaryParts, options: ProfileOptions): SampleProfile {
  const { markAllPreInlined = false, symbolList } = options;
  const functions = withoutAmbiguous(profile.functions);
  if (markAllPreInlined) functions.forEach(markPreInlined);
  return {
    ...profile,
    functions,
    preInlined: profile.preInlined || markAllPreInlined,
    symbols: symbolList ? binary.functionNames() : profile.symbols,
    uniqueSuffixes: functions.some((entry) => namesUnique(entry) || entry.callers.some(isUnique)),
  };
}

function withoutAmbiguous<Row extends Samples>(rows: Row[]): Row[] {
  let hasAmbiguous = false;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (row.inlinees.length > 0) row.inlinees = withoutAmbiguous(row.inlinees);
    hasAmbiguous ||= isAmbiguous(row);
  }
  return hasAmbiguous ? rows.filter((row) => !isAmbiguous(row)) : rows;
}

// Each translation unit has its own functions of these names, so a profile of them would fit none.
function isAmbiguous({ name }: Samples): boolean {
  return name[1] === "_" && (name.startsWith("__cxx_global_var_init") || name.startsWith("__tls_init"));
}

function markPreInlined(samples: Samples): void {
  samples.attributes |= SAMPLE_ATTRIBUTES.shouldBeInlined;
  samples.inlinees.forEach(markPreInlined);
}

function isUnique({ name }: { readonly name: string }): boolean {
  return hasUniqueSuffix([name]);
}

function namesUnique(samples: Samples): boolean {
  return (
    isUnique(samples) ||
    samples.body.some(({ targets }) => targets.some(isUnique)) ||
    samples.inlinees.some(namesUnique)
  );
}
