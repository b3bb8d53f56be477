import { type HeapProfile, type HeapProfileFile, listContexts } from "@profkit/memprof-format";
import type { LabelledInput } from "../job/job.js";
import type { WeightedStack } from "../job/names.js";
import { namedFrame } from "./frame-text.js";
import { HeapReader, type HeapReadOptions } from "./heap-reader.js";

export { isHeapProfile } from "@profkit/memprof-format";

/** A heap profile in memory, with its frames named from the binaries. */
export interface LoadedHeap {
  readonly kind: "heap";
  readonly profile: HeapProfile;
  /** The file as it was read, if the profile is of one file. */
  readonly file?: HeapProfileFile;
}

/** Loads a raw, indexed or YAML heap profile, and reports what could not be attributed or named. */
export function loadHeap(input: LabelledInput, options: HeapReadOptions): Required<LoadedHeap> {
  const reader = new HeapReader(options);
  const file = reader.read(input);
  const profile = reader.named(file);
  reader.keep(file);
  for (const finding of reader.findings(profile)) options.onDiagnostic?.(finding);
  if (file.format === "raw" && file.raw.dumps.length > 1) {
    options.onDiagnostic?.({
      code: "several-dumps",
      level: "note",
      message: `${input.label} holds ${file.raw.dumps.length} dumps; a block that outlived one of its process's dumps counts again`,
    });
  }
  return { kind: "heap", profile, file };
}

/** Each allocation context, with its bytes. */
export function* heapStacks({ profile }: LoadedHeap): Generator<WeightedStack> {
  for (const { frames, totals } of listContexts(profile))
    yield { frames: frames.map(namedFrame), weight: totals.bytes };
}
