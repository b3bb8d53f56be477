import { type Correlator, type InstrProfile, ProfileMerger } from "@profkit/instrprof-format";
import { FormatError } from "@profkit/primitives";
import { type CorrelationOptions, mayCorrelate } from "../correlation/options.js";
import { withFile } from "../failure.js";
import { withWarnings } from "../terminal/warning-summary.js";

/** The correlator that the options ask for. The code that reads binaries is loaded only if they name some. */
export async function correlatorFor(options: CorrelationOptions): Promise<Correlator> {
  if (mayCorrelate(options)) {
    return (await import("../correlation/correlator.js")).openCorrelator(options);
  }
  return (): never => {
    throw new FormatError({
      code: "missing",
      message: "the profile holds only counters; its functions are in the binary that wrote it",
      remedy: "Pass that binary as --debug-info, or as --binary-file if it was built with -profile-correlate=binary.",
    });
  };
}

/**
 * Loads the bytes of `path`, a profile of any form, with one record for each name and hash. Prints any
 * warnings, but leaves it to the caller to mention a heap profile.
 */
export async function loadInstrProfile(
  path: string,
  bytes: Uint8Array,
  options: CorrelationOptions,
): Promise<InstrProfile> {
  const unlimited = { maxTraces: Number.POSITIVE_INFINITY, maxTraceLength: Number.POSITIVE_INFINITY };
  const merger = new ProfileMerger({ ...unlimited, allowMixedKinds: true, correlate: await correlatorFor(options) });
  const warnings = withFile(path, () => merger.add(bytes, { label: path }));
  withWarnings((onWarning) => warnings.filter(({ code }) => code !== "heap-profile").forEach(onWarning), path);
  return merger.finish();
}
