import type { HeapProfileFile } from "@profkit/memprof-format";
import { type PageOptions, writeHeapPage } from "@profkit/report";
import { loadHeapProfile } from "../heap/load.js";
import { contextOptionsOf } from "../heap/options.js";
import { skipTest } from "../heap/ranking.js";
import { formatBytes } from "../terminal/text.js";
import type { ReportOptions } from "./options.js";

/** Loads a heap profile, and gives the function that writes its page. */
export function loadHeapPage(
  path: string,
  bytes: Uint8Array,
  options: ReportOptions,
): (page: PageOptions) => Uint8Array {
  const { profile, file } = loadHeapProfile(path, options, bytes);
  const notes = lossNotes(file);
  if (profile.frames.source.includes(undefined)) {
    notes.push("Some functions show as hashes. Give their binaries as --profiled-binary for names, files and lines.");
  }
  const skip = skipTest({ ...options, group: "line" });
  return (page: PageOptions): Uint8Array =>
    writeHeapPage(profile, { ...page, ...contextOptionsOf(options), skip, notes });
}

// Whoever is sent the page has not seen what the loader printed.
function lossNotes(file: HeapProfileFile): string[] {
  if (file.format !== "raw") return [];
  const { bytes, gaps } = file.attribution;
  const lost = gaps.reduce((sum, gap) => (gap.fate === "lost" ? sum + gap.bytes : sum), 0n);
  if (lost === 0n) return [];
  return [`${formatBytes(lost)} of ${formatBytes(bytes)} could not be attributed to any function and are left out.`];
}
