import { distinctNames, renameSamples, type SampleProfile, type Samples } from "@profkit/sample-format";
import { carriedOver, type MatchOptions } from "../job/fit.js";
import { type OnDiagnostic, OptionError } from "../job/job.js";
import { type Candidate, type Pairing, pairNames, renamingOf } from "../pairing/pair-names.js";
import { sampleFit } from "./check.js";

/** A profile with the names that a new build gives its functions, if the options name one. */
export function withBuildNames(
  profile: SampleProfile,
  options: MatchOptions,
  onDiagnostic: OnDiagnostic,
): SampleProfile {
  if (!options.match || profile.functions.length === 0) return profile;
  if (profile.md5Names) throw new OptionError("match", "cannot pair names that are hashed");
  const newNames = carriedOver(sampleFit(profile, { ...options, binary: options.match }), onDiagnostic);
  const uniqueSuffixes = profile.uniqueSuffixes || [...newNames.values()].some((name) => name.includes(".__uniq."));
  return { ...renameSamples(profile, newNames), uniqueSuffixes };
}

/** The older of two profiles, with the newer one's name for each function that is found there under another. */
export function withNamesOf(newer: SampleProfile, older: SampleProfile): { profile: SampleProfile; pairing: Pairing } {
  const pairing = pairNames(functionsOnlyIn(older, newer), functionsOnlyIn(newer, older));
  return { profile: pairing.pairs.length > 0 ? renameSamples(older, renamingOf(pairing.pairs)) : older, pairing };
}

function functionsOnlyIn(profile: SampleProfile, other: SampleProfile): Candidate[] {
  if (profile.md5Names || other.md5Names) return [];
  const known = new Set(distinctNames(other));
  const found = new Map<string, Candidate>();
  const visit = ({ name, checksum, inlinees }: Samples): void => {
    // A caller that is only a step in a context may have no checksum.
    if (!known.has(name) && !found.get(name)?.checksum) found.set(name, { name, checksum });
    inlinees.forEach(visit);
  };
  profile.functions.forEach(visit);
  return [...found.values()];
}
