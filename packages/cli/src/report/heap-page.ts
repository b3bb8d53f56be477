import type { HeapProfileFile } from "@profkit/memprof-format";
import type { LabelledInput } from "@profkit/profiles";
import { skipTest } from "@profkit/profiles/heap";
import { type PageOptions, writeHeapPage } from "@profkit/report";
import { loadHeapProfile } from "../heap/load.js";
import { contextOptionsOf } from "../heap/thresholds.js";
import { formatBytes } from "../terminal/text.js";
import type { ReportOptions } from "./options.js";

/** Loads a heap profile, and gives the function that writes its page. */
export async function loadHeapPage(
  input: LabelledInput,
  options: ReportOptions,
): Promise<(page: PageOptions) => Uint8Array> {
  const { profile, file } = await loadHeapProfile(input, options);
  const notes = lossNotes(file);
  if (profile.frames.source.includes(undefined)) {
    notes.push("Some functions show as hashes. Give their binaries as --profiled-binary for names, files and lines.");
  }
  const skip = skipTest({ ...options, group: "line" });
  return (page: PageOptions): Uint8Array =>
    writeHeapPage(profile, { ...page, ...contextOptionsOf(options), skip, notes });
}

// Whoever is sent the page has not seen what the loader printed.
function lossNotes(file: HeapProfileFile | undefined): string[] {
  if (file?.format !== "raw") return [];
  const { bytes, gaps } = file.attribution;
  const lost = gaps.reduce((sum, gap) => (gap.fate === "lost" ? sum + gap.bytes : sum), 0n);
  if (lost === 0n) return [];
  return [`${formatBytes(lost)} of ${formatBytes(bytes)} could not be attributed to any function and are left out.`];
}
