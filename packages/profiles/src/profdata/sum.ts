import { type InstrProfile, profileFormatOf } from "@profkit/instrprof-format";
import { isHeapProfile, isIndexedHeapProfile, isRawHeapProfile } from "@profkit/memprof-format";
import { type Diagnostic, FormatError } from "@profkit/primitives";
import { mayCorrelate } from "../counters/correlator.js";
import { holdsCounters, type LoadedCounters } from "../counters/load.js";
import { type CounterMergeOptions, CounterSum } from "../counters/sum.js";
import type { LoadedHeap } from "../heap/load.js";
import { type HeapMergeOptions, HeapSum } from "../heap/sum.js";
import { type OnDiagnostic, OptionError, type ProfileKind } from "../job/job.js";
import type { Addend, Sum, SumParts } from "../job/sum.js";
import type { Output } from "../text/content.js";

/** The options of a merge of instrumentation and heap profiles. */
export interface ProfdataMergeOptions extends CounterMergeOptions, HeapMergeOptions {
  readonly kind?: ProfileKind;
}

/** The options that concern only one of the things that a file can hold. */
const OWN_OPTIONS = {
  counters: ["sparse", "keepVtableSymbols"],
  "counters without names": ["debugInfo", "binaryFile", "correlate"],
  "a heap profile": ["profiledBinary", "memprofVersion", "memprofFullSchema"],
} as const;

/** Sums what a `.profdata` file holds: counters, a heap profile, or both. */
export class ProfdataSum implements Sum<LoadedCounters | LoadedHeap> {
  readonly parts: SumParts | undefined;
  private readonly options: ProfdataMergeOptions;
  private readonly counters: CounterSum;
  private heap: HeapSum | undefined;
  private hadCounters = false;

  constructor(options: ProfdataMergeOptions) {
    if (options.format === "extbinary") throw new OptionError("format", "can be extbinary only for sample profiles");
    this.options = options;
    this.counters = new CounterSum(options);
    // Each binary is to be read once, and so on one thread.
    this.parts = mayCorrelate(options) || options.profiledBinary ? undefined : this.counterParts();
  }

  add(input: Addend): readonly Diagnostic[] {
    const { bytes } = input;
    const isCounterFile = profileFormatOf(bytes) !== undefined;
    const hasHeap = isCounterFile ? isIndexedHeapProfile(bytes) : isHeapProfile(bytes);
    if (!hasHeap) {
      const diagnostics = this.counters.add(input);
      this.hadCounters = true;
      return diagnostics;
    }
    // Both parts are read before either is added, so that a fault in one leaves the sum as it was.
    const addHeap = this.heapSum().prepare(input);
    const diagnostics = isCounterFile ? this.counters.add(input) : [];
    this.hadCounters ||= isCounterFile && holdsCounters(bytes);
    addHeap();
    return diagnostics;
  }

  checkRaw(input: Addend): readonly Diagnostic[] {
    if (profileFormatOf(input.bytes) === "raw") return this.counters.check(input.bytes);
    if (!isRawHeapProfile(input.bytes)) throw new FormatError({ code: "unrecognized", message: "not a raw profile" });
    this.heapSum().prepare(input);
    return [];
  }

  profile(onDiagnostic: OnDiagnostic): LoadedCounters | LoadedHeap {
    const wantsHeap = this.options.kind === "heap" || (this.heap && !this.hadCounters);
    if (wantsHeap) return { kind: "heap", ...this.heapSum().summed(onDiagnostic) };
    return { kind: "instrumentation", profile: this.counters.profile(onDiagnostic) };
  }

  write(onWarning: OnDiagnostic): Output {
    const profile = this.counters.view(onWarning);
    const heap = this.heap?.finish({ countersVersion: this.counters.defaultVersion(profile), onWarning });
    if (!heap) this.warnOfUnused("a heap profile", onWarning);
    else if (!this.hadCounters) this.warnOfUnused("counters", onWarning);
    if (!this.counters.hadCounterOnly) this.warnOfUnused("counters without names", onWarning);
    if (heap && "text" in heap) return heap.text;
    return this.counters.write(profile, { version: heap?.version, writeMemProf: heap?.write, onWarning });
  }

  private heapSum(): HeapSum {
    this.heap ??= new HeapSum(this.options);
    return this.heap;
  }

  private counterParts(): SumParts {
    return {
      options: this.counters.addingOptions,
      isOrderFree: () => this.heap === undefined,
      take: () => this.counters.takePart(),
      join: (part, label) => this.counters.joinPart(part as InstrProfile, label),
    };
  }

  private warnOfUnused(absent: keyof typeof OWN_OPTIONS, onDiagnostic: OnDiagnostic): void {
    for (const option of OWN_OPTIONS[absent]) {
      if (this.options[option] === undefined || this.options[option] === false) continue;
      onDiagnostic({ code: "unused-option", option, message: `${option} has no effect, as no input holds ${absent}` });
    }
  }
}
