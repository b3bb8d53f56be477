import { diffHeapProfiles, type HeapProfile } from "@profkit/memprof-format";
import { type Comparison, withNames } from "../job/comparison.js";
import type { LabelledInput } from "../job/job.js";
import { frameName, framePlace } from "./frame-text.js";
import { HeapReader, type HeapReadOptions } from "./heap-reader.js";
import { type RankingOptions, skipTest } from "./ranking.js";

/** The options of `diff` for heap profiles. Sites are grouped by line unless `group` says otherwise. */
export interface HeapDiffOptions extends HeapReadOptions, Partial<Omit<RankingOptions, "by">> {
  /** What to compare. Defaults to `bytes`. */
  readonly by?: "bytes" | "count";
}

export function diffHeaps(older: LabelledInput, newer: LabelledInput, options: HeapDiffOptions): Comparison {
  const { by = "bytes", group = "line" } = options;
  const reader = new HeapReader(options);
  const [before, after] = [older, newer].map((input) => {
    const file = reader.read(input);
    reader.keep(file);
    return reader.named(file);
  });
  for (const finding of reader.findings(after)) options.onDiagnostic?.(finding);
  if ([before, after].some(({ frames }) => frames.source.includes(undefined))) {
    const message = "some functions show as hashes";
    const remedy = "The profiled binaries give names, files and lines.";
    options.onDiagnostic?.({
      code: "unnamed-functions",
      level: "note",
      message,
      remedy,
      remedyCode: "names-from-binary",
    });
  }
  // Frames are skipped by name, so one that only the other profile names would stay and match nothing there.
  const keepStd = options.keepStd || namesMore(before, after) || namesMore(after, before);
  const skip = skipTest({ skip: options.skip, group, keepStd });
  const diff = withNames(diffHeapProfiles(before, after, { by: group, skip, measure: by }), ({ frames, key }) => ({
    name: key,
    demangled: frames.map(frameName).join(" < ") || "(no frames)",
    place: frames.slice(0, 1).map(framePlace).join(),
  }));
  return { kind: "heap", unit: by === "count" ? "allocations" : "bytes", ...diff };
}

/** Whether a profile names a function that the other has only as a hash. */
function namesMore({ frames }: HeapProfile, { frames: others }: HeapProfile): boolean {
  const hashes = new Set(others.guid.filter((_, row) => others.source[row] === undefined));
  return frames.guid.some((guid, row) => frames.source[row] !== undefined && hashes.has(guid));
}
