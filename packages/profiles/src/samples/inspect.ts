import { readSampleProfile, sampleFormatOf, sampleVersionOf, summarizeSamples } from "@profkit/sample-format";
import { addWarning, flagNames, type Inspection } from "../job/inspection.js";
import { type JobOptions, progressOf } from "../job/job.js";

export function inspectSamples(found: Inspection, bytes: Uint8Array, options: JobOptions): void {
  found.format = sampleFormatOf(bytes);
  found.description = `${found.format ?? ""} sample profile`.trim();
  const onProgress = progressOf(options, "reading");
  const profile = readSampleProfile(bytes, { onProgress, onWarning: (warning) => addWarning(found, warning) });
  const { functions, totalCount, maxCount } = summarizeSamples(profile, []);
  Object.assign(found, sampleVersionOf(bytes, profile));
  found.flags = flagNames(profile);
  found.contents = {
    functions,
    contexts: profile.contextSensitive ? profile.functions.length : undefined,
    totalCount,
    largestCount: maxCount,
    listedSymbols: profile.symbols.length + (profile.symbolHashes?.length ?? 0) || undefined,
  };
  found.next = profile.probeBased ? "check-probes" : "view";
}
