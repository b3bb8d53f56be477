import {
  type InstrProfile,
  type ProfileWarning,
  profileFormatOf,
  profileKindOf,
  profileVersionOf,
  type RawHeader,
  readProfile,
  readRawHeaders,
  summarizeProfile,
} from "@profkit/instrprof-format";
import { toHex } from "@profkit/primitives";
import { addWarning, flagNames, type Inspection } from "../job/inspection.js";

export function inspectCounters(found: Inspection, bytes: Uint8Array): void {
  found.format = profileFormatOf(bytes);
  found.description = `${found.format} instrumentation profile`;
  Object.assign(found, profileVersionOf(bytes));
  const headers = found.format === "raw" ? readRawHeaders(bytes) : [];
  if (headers.length > 0) describeModules(found, headers);
  if (headers.some(({ counterOnly }) => counterOnly)) {
    found.flags.push("counter-only");
    found.next = "merge-with-binary";
    return;
  }
  // A heap profile in the file is described by itself.
  const onWarning = (warning: ProfileWarning): unknown => warning.code === "heap-profile" || addWarning(found, warning);
  describeProfile(found, readProfile(bytes, { onWarning }));
  found.next = found.format === "indexed" ? "view" : "merge";
}

function describeModules(found: Inspection, headers: readonly RawHeader[]): void {
  const [{ flags, pointerSize, littleEndian }] = headers;
  found.flags = flagNames(flags);
  found.buildIds = headers.flatMap(({ binaryIds }) => binaryIds.map(toHex));
  found.contents = {
    instrumentation: profileKindOf(flags),
    target: `${8 * pointerSize}-bit, ${littleEndian ? "little" : "big"}-endian`,
    modules: headers.length,
    counterBytes: headers.reduce((total, header) => total + header.counterByteLength, 0),
  };
}

function describeProfile(found: Inspection, profile: InstrProfile): void {
  const { functionCount, counterCount, totalCount, maxCount } = summarizeProfile(profile, { shares: [] });
  const { bitmaps, values } = profile.functions;
  found.flags = flagNames(profile.flags);
  found.buildIds = profile.binaryIds.map(toHex);
  Object.assign(found.contents, {
    instrumentation: profileKindOf(profile.flags),
    functions: functionCount,
    counters: counterCount,
    totalCount,
    largestCount: maxCount,
    valueSites: Math.max(values.entryStarts.length - 1, 0) || undefined,
    bitmapBytes: bitmaps.length || undefined,
    temporalTraces: profile.traces.length || undefined,
  });
  if (totalCount === 0n) addWarning(found, { code: "no-counts", message: "every count is 0" });
  if (profile.origin.shortHashes === "yes" && found.format !== "text") {
    found.contents.hashes = "60 bits, which clang matches from 22 on";
  } else if (profile.origin.longHashes) {
    found.contents.hashes = "64 bits, which clang matches up to 21";
  }
}
