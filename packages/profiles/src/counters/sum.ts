import {
  type Correlator,
  defaultIndexedVersion,
  filterFunctions,
  type IndexedWriteOptions,
  type InstrProfile,
  ProfileMerger,
  renameFunctions,
  sparseProfile,
  writeIndexedProfile,
  writeTextProfile,
} from "@profkit/instrprof-format";
import type { Diagnostic } from "@profkit/primitives";
import type { OnDiagnostic } from "../job/job.js";
import { type Addend, allFiltered, type CommonMergeOptions, filterOption, passesFilters } from "../job/sum.js";
import { type CorrelationOptions, correlatorFor } from "./correlator.js";
import { isAboutCounters } from "./load.js";

/** The options of a merge of instrumentation profiles. */
export interface CounterMergeOptions extends CommonMergeOptions, CorrelationOptions {
  /** Leaves out the functions that never ran. */
  readonly sparse?: boolean;
  /** Stores the names of vtables in the indexed form. */
  readonly keepVtableSymbols?: boolean;
  /** How many temporal traces to keep. Defaults to 100. */
  readonly temporalProfileTraceReservoirSize?: number;
  /** How many functions a trace keeps. Defaults to 10,000. */
  readonly temporalProfileMaxTraceLength?: number;
}

/** The counters of a merge. */
export class CounterSum {
  /** Whether an input needed a binary for its functions. */
  hadCounterOnly = false;
  private readonly merger: ProfileMerger;
  private readonly options: CounterMergeOptions;

  constructor(options: CounterMergeOptions) {
    const correlator = correlatorFor(options);
    const correlate: Correlator = (header) => {
      this.hadCounterOnly = true;
      return correlator(header);
    };
    this.options = options;
    this.merger = new ProfileMerger({
      allowMixedKinds: options.allowMixedKinds,
      llvmRelease: options.llvmRelease,
      maxTraces: options.temporalProfileTraceReservoirSize,
      maxTraceLength: options.temporalProfileMaxTraceLength,
      correlate,
    });
  }

  /** The options that decide how inputs add up. */
  get addingOptions(): CounterMergeOptions {
    const { allowMixedKinds, llvmRelease, temporalProfileTraceReservoirSize, temporalProfileMaxTraceLength } =
      this.options;
    return { allowMixedKinds, llvmRelease, temporalProfileTraceReservoirSize, temporalProfileMaxTraceLength };
  }

  add({ bytes, weight, label }: Addend): Diagnostic[] {
    return this.merger.add(bytes, { weight, label }).filter(isAboutCounters);
  }

  check(bytes: Uint8Array): Diagnostic[] {
    return this.merger.check(bytes);
  }

  /** The plain sum, unless it has temporal traces, whose sample depends on the order. */
  takePart(): InstrProfile | undefined {
    const profile = this.merger.finish();
    return profile.flags.temporal ? undefined : profile;
  }

  joinPart(part: InstrProfile, label: string): boolean {
    if (!this.merger.fits(part)) return false;
    this.merger.add(part, { label });
    return true;
  }

  /** The sum, renamed and filtered. */
  profile(onWarning: OnDiagnostic): InstrProfile {
    const { options } = this;
    let profile = this.merger.finish();
    if (options.remapping) profile = renameFunctions(profile, options.remapping, { onWarning });
    if (filterOption(options)) {
      profile = filterFunctions(profile, ({ name }) => passesFilters(name, options));
      if (profile.functions.layout.length === 0) allFiltered(options, onWarning);
    }
    return options.sparse ? sparseProfile(profile) : profile;
  }

  /** The version of the indexed form that a profile gets by default, if it has any function. */
  defaultVersion(profile: InstrProfile): number | undefined {
    return profile.functions.layout.length > 0 ? defaultIndexedVersion(profile) : undefined;
  }

  write(profile: InstrProfile, extras: IndexedWriteOptions): Uint8Array {
    const { format, llvmRelease, keepVtableSymbols: keepVtableNames } = this.options;
    if (format === "text") return writeTextProfile(profile, { llvmRelease, onWarning: extras.onWarning });
    return writeIndexedProfile(profile, { ...extras, llvmRelease, keepVtableNames });
  }
}
