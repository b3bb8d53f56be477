import {
  defaultIndexedVersion,
  filterFunctions,
  type InstrProfile,
  type MergeOptions,
  openIndexedProfile,
  ProfileMerger,
  profileFormatOf,
  renameFunctions,
  sparseProfile,
  writeIndexedProfile,
  writeTextProfile,
} from "@profkit/instrprof-format";
import type { CorrelationOptions } from "../correlation/options.js";
import type { HeapAccumulator } from "../heap/merge.js";
import type { HeapMergeOptions } from "../heap/merge-options.js";
import type { Content } from "../io/output.js";
import type { Accumulator, MergeInput } from "../merge/accumulator.js";
import { type CommonMergeOptions, passesFilters } from "../merge/options.js";
import { readRemapping } from "../merge/remapping.js";
import type { Warning } from "../terminal/warning-summary.js";
import { correlatorFor } from "./load.js";
import type { CounterMergeOptions } from "./merge-options.js";

export type InstrMergeOptions = CommonMergeOptions & CounterMergeOptions & CorrelationOptions & HeapMergeOptions;

type OnWarning = (warning: Warning) => void;

const PREVIOUS_VERSION = 11;

export function mergerOptions(options: InstrMergeOptions): MergeOptions {
  return {
    allowMixedKinds: options.allowMixedKinds,
    llvmRelease: options.llvm,
    maxTraces: options.temporalProfileTraceReservoirSize,
    maxTraceLength: options.temporalProfileMaxTraceLength,
  };
}

/** Sums what a `.profdata` file holds: counters, and heap profiles if any come. */
export class InstrAccumulator implements Accumulator {
  readonly merger: ProfileMerger;
  private readonly options: InstrMergeOptions;
  private readonly newNames: ReadonlyMap<string, string> | undefined;
  private heap: HeapAccumulator | undefined;

  private constructor(options: InstrMergeOptions, merger: ProfileMerger) {
    this.options = options;
    this.merger = merger;
    this.newNames = options.remappingFile === undefined ? undefined : readRemapping(options.remappingFile);
  }

  static async create(options: InstrMergeOptions): Promise<InstrAccumulator> {
    const correlate = await correlatorFor(options);
    return new InstrAccumulator(options, new ProfileMerger({ ...mergerOptions(options), correlate }));
  }

  async add(bytes: Uint8Array, input: MergeInput): Promise<readonly Warning[]> {
    const addCounters = (): Warning[] => this.merger.add(bytes, { weight: input.weight, label: input.path });
    const format = profileFormatOf(bytes);
    if (format === undefined) {
      const { checkKind } = await import("../file-kind.js");
      if (checkKind(bytes, ["instrumentation", "heap"]) !== "heap") return addCounters();
    } else if (format !== "indexed" || !openIndexedProfile(bytes).hasMemProf) {
      return addCounters();
    }
    this.heap ??= (await import("../heap/merge.js")).heapAccumulator(this.options);
    const addHeap = this.heap.prepare(bytes.slice(), input);
    return [...(format === "indexed" ? addCounters() : []), ...addHeap()];
  }

  /** Adds a worker's sum of `inputs`, unless a mismatch would make the order matter. */
  join(sum: InstrProfile, inputs: readonly MergeInput[]): readonly Warning[] | undefined {
    if (!this.merger.fits(sum)) return undefined;
    return this.merger.add(sum, { label: `one of ${inputs[0]?.path} to ${inputs.at(-1)?.path}` });
  }

  finish(onWarning: OnWarning): Content {
    const { text, llvm: llvmRelease, keepVtableSymbols: keepVtableNames, writePrevVersion } = this.options;
    const profile = this.transformed(onWarning);
    const countersVersion = profile.functions.layout.length > 0 ? defaultIndexedVersion(profile) : undefined;
    const heap = this.heap?.finish({ countersVersion, onWarning });
    if (heap && "text" in heap) return heap.text;
    if (text) return writeTextProfile(profile, { llvmRelease, onWarning });
    const version = heap?.version ?? (writePrevVersion && PREVIOUS_VERSION);
    return writeIndexedProfile(profile, {
      llvmRelease,
      version,
      keepVtableNames,
      writeMemProf: heap?.write,
      onWarning,
    });
  }

  private transformed(onWarning: OnWarning): InstrProfile {
    const { options, newNames } = this;
    let profile = this.merger.finish();
    if (newNames) profile = renameFunctions(profile, newNames, { onWarning });
    if (options.function || options.excludeFunction) {
      profile = filterFunctions(profile, ({ name }) => passesFilters(name, options));
    }
    return options.sparse ? sparseProfile(profile) : profile;
  }
}
