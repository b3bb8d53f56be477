import { type HeapProfileFile, listContexts } from "@profkit/memprof-format";
import type { LabelledInput, SummedHeap } from "../job/job.js";
import type { WeightedStack } from "../job/names.js";
import { namedFrame } from "./frame-text.js";
import { HeapReader, type HeapReadOptions } from "./heap-reader.js";

export { isHeapProfile } from "@profkit/memprof-format";

/** A heap profile in memory, with its frames named from the binaries. */
export interface LoadedHeap extends SummedHeap {
  readonly kind: "heap";
  /** The file as it was read, if the profile is of one file. */
  readonly file?: HeapProfileFile;
}

/** Loads a raw, indexed or YAML heap profile, and reports what could not be attributed or named. */
export function loadHeap(input: LabelledInput, options: HeapReadOptions): LoadedHeap {
  if (input.heap) return { kind: "heap", ...input.heap };
  const reader = new HeapReader(options);
  const loaded = loadWith(reader, input);
  const findings = [...reader.findings(loaded.profile)];
  for (const finding of findings) options.onDiagnostic?.(finding);
  return { ...loaded, notes: [...loaded.notes, ...findings] };
}

/** The same, but for the reader's findings, which are about all that it has read. */
export function loadWith(reader: HeapReader, input: LabelledInput): LoadedHeap {
  if (input.heap) return { kind: "heap", ...input.heap };
  const file = reader.read(input);
  reader.keep(file);
  if (file.format !== "raw")
    return { kind: "heap", profile: reader.named(file.profile), file, hasEveryByte: false, notes: [] };
  const { length } = file.raw.dumps;
  const message = `${input.label} holds ${length} dumps; a block that outlived one of its process's dumps counts again`;
  const notes = length > 1 ? [{ code: "several-dumps", level: "note", message } as const] : [];
  for (const note of notes) reader.options.onDiagnostic?.(note);
  return { kind: "heap", profile: file.profile, file, hasEveryByte: reader.options.everyByte ?? false, notes };
}

/** Each allocation context, with its bytes. */
export function* heapStacks({ profile }: LoadedHeap): Generator<WeightedStack> {
  for (const { frames, totals } of listContexts(profile))
    yield { frames: frames.map(namedFrame), weight: totals.bytes };
}
