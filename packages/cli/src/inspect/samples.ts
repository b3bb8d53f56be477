import { readSampleProfile, sampleFormatOf, sampleVersionOf, summarizeSamples } from "@profkit/sample-profile";
import { withProgress } from "../terminal/progress.js";
import { addWarning, asArgument, flagNames, type Inspection, stepOn } from "./inspection.js";

export function inspectSamples(found: Inspection, bytes: Uint8Array): void {
  found.format = sampleFormatOf(bytes);
  found.description = `${found.format ?? ""} sample profile`.trim();
  const profile = withProgress("Reading", (onProgress) =>
    readSampleProfile(bytes, { onProgress, onWarning: (warning) => addWarning(found, warning) }),
  );
  const { functions, totalCount, maxCount } = summarizeSamples(profile, []);
  Object.assign(found, sampleVersionOf(bytes, profile));
  found.flags = flagNames(profile);
  found.contents = {
    functions,
    contexts: profile.contextSensitive ? profile.functions.length : undefined,
    totalCount,
    largestCount: maxCount,
    listedSymbols: profile.symbols.length || undefined,
  };
  found.next = profile.probeBased
    ? stepOn(found, "Check that it still matches a build", "probes stale BINARY")
    : stepOn(found, "See it as a page", "report", "-o page.html");
}

export function inspectPerf(found: Inspection, format: "data" | "script"): void {
  found.format = format;
  found.description = format === "data" ? "recording of perf" : "output of perf script";
  found.next =
    format === "script"
      ? stepOn(found, "Turn it into a profile", "probes profile --binary BINARY --perfscript", "-o app.prof")
      : {
          reason: "Print it for `profkit probes profile`; leave out brstack if it has no branch records",
          command: ["perf", "script", "-F", "pid,ip,brstack", "--show-mmap-events", "-i", asArgument(found.path)],
        };
}
