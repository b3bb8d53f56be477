import {
  type Correlator,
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
import { FormatError } from "@profkit/primitives";
import type { CorrelationOptions } from "../correlation/options.js";
import type { HeapAccumulator } from "../heap/merge.js";
import type { HeapMergeOptions } from "../heap/merge-options.js";
import type { Content } from "../io/output.js";
import type { Accumulator, MergeInput } from "../merge/accumulator.js";
import { ALL_FILTERED, type CommonMergeOptions, passesFilters } from "../merge/options.js";
import { readRemapping } from "../merge/remapping.js";
import type { Warning } from "../terminal/warning-summary.js";
import { correlatorFor } from "./load.js";
import type { CounterMergeOptions } from "./merge-options.js";

export type InstrMergeOptions = CommonMergeOptions & CounterMergeOptions & CorrelationOptions & HeapMergeOptions;

type OnWarning = (warning: Warning) => void;

/** The options that concern only one of the things that a file can hold. */
const OWN_OPTIONS = {
  counters: { sparse: "--sparse", keepVtableSymbols: "--keep-vtable-symbols" },
  "counters without names": { debugInfo: "--debug-info", binaryFile: "--binary-file", correlate: "--correlate" },
  "a heap profile": {
    profiledBinary: "--profiled-binary",
    memprofVersion: "--memprof-version",
    memprofFullSchema: "--memprof-full-schema",
  },
} as const;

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
  private readonly merger: ProfileMerger;
  private readonly options: InstrMergeOptions;
  private readonly newNames: ReadonlyMap<string, string> | undefined;
  private heap: HeapAccumulator | undefined;
  private hadCounters = false;
  private hadCounterOnly = false;

  private constructor(options: InstrMergeOptions, correlator: Correlator) {
    this.options = options;
    const correlate: Correlator = (header) => {
      this.hadCounterOnly = true;
      return correlator(header);
    };
    this.merger = new ProfileMerger({ ...mergerOptions(options), correlate });
    this.newNames = options.remappingFile === undefined ? undefined : readRemapping(options.remappingFile);
  }

  static async create(options: InstrMergeOptions): Promise<InstrAccumulator> {
    return new InstrAccumulator(options, await correlatorFor(options));
  }

  async add(bytes: Uint8Array, input: MergeInput): Promise<readonly Warning[]> {
    const { counters, heap } = await contentsOf(bytes);
    const addHeap = heap ? await this.prepareHeap(bytes, input) : undefined;
    const warnings = counters ? this.merger.add(bytes, { weight: input.weight, label: input.path }) : [];
    this.hadCounters ||= counters && (!heap || openIndexedProfile(bytes).nameCount > 0);
    addHeap?.();
    return warnings.filter(({ code }) => code !== "heap-profile");
  }

  /** Throws or warns as `add` would, but adds nothing. Only a raw profile passes. */
  async checkRaw(bytes: Uint8Array, input: MergeInput): Promise<readonly Warning[]> {
    if (profileFormatOf(bytes) === "raw") return this.merger.check(bytes);
    const { isRawHeapProfile } = await import("@profkit/memprof-format");
    if (!isRawHeapProfile(bytes)) throw new FormatError({ code: "unrecognized", message: "not a raw profile" });
    await this.prepareHeap(bytes, input);
    return [];
  }

  /** Adds a worker's sum of `inputs`, unless that would give a warning, which must name the input that caused it. */
  join(sum: InstrProfile, inputs: readonly MergeInput[]): boolean {
    if (!this.merger.fits(sum)) return false;
    this.merger.add(sum, { label: `one of ${inputs[0]?.path} to ${inputs.at(-1)?.path}` });
    return true;
  }

  finish(onWarning: OnWarning): Content {
    const { text, llvm: llvmRelease, keepVtableSymbols: keepVtableNames } = this.options;
    const profile = this.transformed(onWarning);
    const heap = this.heap?.finish({
      countersVersion: profile.functions.layout.length > 0 ? defaultIndexedVersion(profile) : undefined,
      onWarning,
    });
    if (!heap) this.warnOfUnused("a heap profile", onWarning);
    else if (!this.hadCounters) this.warnOfUnused("counters", onWarning);
    if (!this.hadCounterOnly) this.warnOfUnused("counters without names", onWarning);
    if (heap && "text" in heap) return heap.text;
    if (text) return writeTextProfile(profile, { llvmRelease, onWarning });
    return writeIndexedProfile(profile, {
      llvmRelease,
      version: heap?.version,
      keepVtableNames,
      writeMemProf: heap?.write,
      onWarning,
    });
  }

  private async prepareHeap(bytes: Uint8Array, input: MergeInput): Promise<() => void> {
    this.heap ??= (await import("../heap/merge.js")).heapAccumulator(this.options);
    return this.heap.prepare(bytes, input);
  }

  private warnOfUnused(absent: keyof typeof OWN_OPTIONS, onWarning: OnWarning): void {
    for (const [name, flag] of Object.entries(OWN_OPTIONS[absent])) {
      if (!(name in this.options)) continue;
      onWarning({ code: "unused-option", message: `${flag} has no effect, as no input holds ${absent}` });
    }
  }

  private transformed(onWarning: OnWarning): InstrProfile {
    const { options, newNames } = this;
    let profile = this.merger.finish();
    if (newNames) profile = renameFunctions(profile, newNames, { onWarning });
    if (options.function || options.excludeFunction) {
      profile = filterFunctions(profile, ({ name }) => passesFilters(name, options));
      if (profile.functions.layout.length === 0) onWarning(ALL_FILTERED);
    }
    return options.sparse ? sparseProfile(profile) : profile;
  }
}

// The code that knows other kinds of file is loaded only when one comes.
async function contentsOf(bytes: Uint8Array): Promise<{ counters: boolean; heap: boolean }> {
  const format = profileFormatOf(bytes);
  if (format !== undefined)
    return { counters: true, heap: format === "indexed" && openIndexedProfile(bytes).hasMemProf };
  const heap = (await import("../file-kind.js")).checkKind(bytes, ["instrumentation", "heap"]) === "heap";
  return { counters: !heap, heap };
}
