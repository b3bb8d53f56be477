import { checkCounters } from "./counters/check.js";
import type { CorrelationOptions } from "./counters/correlator.js";
import { type CounterDiffOptions, diffCounters } from "./counters/diff.js";
import { inspectCounters } from "./counters/inspect.js";
import { counterStacks, holdsCounters, isCounterFile, type LoadedCounters, loadCounters } from "./counters/load.js";
import { showCounters } from "./counters/show.js";
import type { CounterShowOptions } from "./counters/show-options.js";
import { checkHeap } from "./heap/check.js";
import { diffHeaps, type HeapDiffOptions } from "./heap/diff.js";
import type { HeapReadOptions } from "./heap/heap-reader.js";
import { inspectHeap, inspectHeapPart } from "./heap/inspect.js";
import { heapStacks, isHeapProfile, type LoadedHeap, loadHeap } from "./heap/load.js";
import { showHeap } from "./heap/show.js";
import type { Comparison } from "./job/comparison.js";
import type { BuildOptions, Fit } from "./job/fit.js";
import type { Inspection } from "./job/inspection.js";
import type { JobOptions, LabelledInput, ProfileKind } from "./job/job.js";
import type { WeightedStack } from "./job/names.js";
import type { Sum } from "./job/sum.js";
import { type ProfdataMergeOptions, ProfdataSum } from "./profdata/sum.js";
import { checkSamples } from "./samples/check.js";
import { diffSamples } from "./samples/diff.js";
import { inspectSamples } from "./samples/inspect.js";
import { isSampleProfile, type LoadedSamples, loadSamples, sampleStacks } from "./samples/load.js";
import { type SampleShowOptions, showSamples } from "./samples/show.js";
import { type SampleMergeOptions, SampleSum } from "./samples/sum.js";
import type { Content } from "./text/content.js";

/** A profile in memory. `profile` is the model of its kind's format package. */
export type LoadedProfile = LoadedCounters | LoadedHeap | LoadedSamples;

/** Names the kind of profile that a job is to work on. */
export interface KindOption<Kind extends ProfileKind = ProfileKind> {
  /** Any other kind is an error. Defaults to the input's; of a file with counters and heap data, to the counters. */
  readonly kind?: Kind;
}

/** The options of `loadProfile`. */
export interface LoadOptions extends JobOptions, CorrelationOptions, HeapReadOptions {}

/** The options of `createMerge`. */
export interface MergeOptions extends KindOption, ProfdataMergeOptions, SampleMergeOptions {}

/** The options of `diff`. */
export interface DiffOptions extends KindOption, CounterDiffOptions, HeapDiffOptions {}

/** The options of `check`. */
export interface CheckOptions extends KindOption, BuildOptions, LoadOptions {}

/** The options of `show`. */
export interface ShowOptions extends KindOption, CounterShowOptions, HeapReadOptions, SampleShowOptions {}

/** How each job is done for one kind of profile. */
export interface Kind {
  readonly name: ProfileKind;
  /** What messages call it. */
  readonly description: string;
  /** Whether a file's first bytes are of this kind's formats. */
  recognizes(head: Uint8Array): boolean;
  /** Set for a kind whose files can carry another kind: whether one holds any of this. */
  hasOwnData?(bytes: Uint8Array): boolean;
  /** Kinds that are stored in one file share this. */
  readonly Sum: new (
    options: MergeOptions,
  ) => Sum<LoadedProfile>;
  load(input: LabelledInput, options: LoadOptions): LoadedProfile;
  stacks(loaded: LoadedProfile): Iterable<WeightedStack>;
  show(input: LabelledInput, options: ShowOptions): Content;
  diff(older: LabelledInput, newer: LabelledInput, options: DiffOptions): Comparison;
  check(input: LabelledInput, options: CheckOptions): Fit;
  inspect(found: Inspection, bytes: Uint8Array, options: JobOptions): void;
  /** Adds this kind's part to the inspection of a file that is mainly of another. */
  inspectPart?(found: Inspection, bytes: Uint8Array): void;
}

/** A file that several kinds recognize is of the first that has data in it. */
export const KINDS: Readonly<Record<ProfileKind, Kind>> = {
  instrumentation: {
    name: "instrumentation",
    description: "an instrumentation profile",
    recognizes: isCounterFile,
    hasOwnData: holdsCounters,
    Sum: ProfdataSum,
    load: loadCounters,
    stacks: counterStacks,
    show: showCounters,
    diff: diffCounters,
    check: checkCounters,
    inspect: inspectCounters,
  },
  heap: {
    name: "heap",
    description: "a heap profile",
    recognizes: isHeapProfile,
    Sum: ProfdataSum,
    load: loadHeap,
    stacks: heapStacks,
    show: showHeap,
    diff: diffHeaps,
    check: checkHeap,
    inspect: inspectHeap,
    inspectPart: inspectHeapPart,
  },
  sample: {
    name: "sample",
    description: "a sample profile",
    recognizes: isSampleProfile,
    Sum: SampleSum,
    load: loadSamples,
    stacks: sampleStacks,
    show: showSamples,
    diff: diffSamples,
    check: checkSamples,
    inspect: inspectSamples,
  },
};
