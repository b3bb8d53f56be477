import { diffProfiles } from "@profkit/instrprof-format";
import type { ProfileDiff } from "@profkit/llvm-support";
import { diffHeapProfiles, type HeapProfile } from "@profkit/memprof-format";
import { diffSampleProfiles } from "@profkit/sample-profile";
import type { CorrelationOptions } from "../correlation/options.js";
import { demangle } from "../demangle.js";
import { UsageError, withFile } from "../failure.js";
import { frameName, framePlace } from "../heap/frame-text.js";
import { HeapReader } from "../heap/heap-reader.js";
import type { HeapBinaryOptions } from "../heap/options.js";
import { type RankingOptions, skipTest } from "../heap/ranking.js";
import { loadInstrProfile } from "../instrumentation/load.js";
import { loadSamples } from "../samples/read.js";
import { note, warn } from "../terminal/messages.js";
import { withProgress } from "../terminal/progress.js";

export interface Input {
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface CompareOptions extends CorrelationOptions, HeapBinaryOptions, Omit<RankingOptions, "by"> {
  readonly cs?: true;
  readonly by: "bytes" | "count";
}

/** A function or an allocation site. It is named on request, since text lists only a few. */
export type Subject = () => { readonly name: string; readonly demangled: string; readonly place?: string };

/** A diff of any kind of profile. */
export interface Comparison extends ProfileDiff<Subject> {
  readonly kind: "instrumentation" | "heap" | "sample";
  readonly unit: "counts" | "samples" | "bytes" | "allocations";
}

type Inputs = readonly [Input, Input];

export async function compareCounters([older, newer]: Inputs, options: CompareOptions): Promise<Comparison> {
  const before = await loadInstrProfile(older.path, older.bytes, options);
  const after = await loadInstrProfile(newer.path, newer.bytes, options);
  const [hadSecondRun, hasSecondRun] = [before.flags.contextSensitive, after.flags.contextSensitive];
  if (options.cs && !hadSecondRun && !hasSecondRun) throw new UsageError("--cs needs a context-sensitive profile");
  if (!options.cs && (hadSecondRun || hasSecondRun)) {
    const remedy = "--cs compares those.";
    if (hadSecondRun && hasSecondRun) note("the context-sensitive records are left out", remedy);
    else warn(`only ${(hadSecondRun ? older : newer).path} has context-sensitive records, which are left out`, remedy);
  }
  const diff = diffProfiles(before, after, { contextSensitive: options.cs });
  return { kind: "instrumentation", unit: "counts", ...named(diff, functionSubject) };
}

export function compareSamples(inputs: Inputs): Comparison {
  const [before, after] = inputs.map(({ path, bytes }) => loadSamples(path, bytes));
  return { kind: "sample", unit: "samples", ...named(diffSampleProfiles(before, after), functionSubject) };
}

export function compareHeaps(inputs: Inputs, options: CompareOptions): Comparison {
  const reader = new HeapReader(options);
  const [before, after] = inputs.map(({ path, bytes }) => {
    const file = withProgress("Symbolizing", (onProgress) => withFile(path, () => reader.read(bytes, onProgress)));
    reader.keep(file);
    return reader.named(file);
  });
  reader.printFindings(after);
  const lacksNames = [before, after].some(({ frames }) => frames.source.includes(undefined));
  if (lacksNames) note("some functions show as hashes", "--profiled-binary gives names, files and lines.");
  const unit = options.by === "count" ? "allocations" : "bytes";
  // Frames are skipped by name, so one that only the other profile names would stay and match nothing there.
  const keepStd = options.keepStd || namesMore(before, after) || namesMore(after, before);
  const skip = skipTest({ ...options, keepStd });
  const diff = diffHeapProfiles(before, after, { by: options.group, skip, measure: options.by });
  const withNames = named(diff, ({ frames, key }) => ({
    name: key,
    demangled: frames.map(frameName).join(" < ") || "(no frames)",
    place: frames.slice(0, 1).map(framePlace).join(),
  }));
  return { kind: "heap", unit, ...withNames };
}

/** Whether a profile names a function that the other has only as a hash. */
function namesMore({ frames }: HeapProfile, { frames: others }: HeapProfile): boolean {
  const hashes = new Set(others.guid.filter((_, row) => others.source[row] === undefined));
  return frames.guid.some((guid, row) => frames.source[row] !== undefined && hashes.has(guid));
}

function functionSubject(name: string): ReturnType<Subject> {
  return { name, demangled: demangle(name) };
}

function named<T>(diff: ProfileDiff<T>, nameOf: (subject: T) => ReturnType<Subject>): ProfileDiff<Subject> {
  return { ...diff, changes: diff.changes.map((change) => ({ ...change, subject: () => nameOf(change.subject) })) };
}
