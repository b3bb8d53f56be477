import {
  type CorrelatedColumns,
  type Correlator,
  correlatedColumnsOf,
  defaultIndexedVersion,
  filterFunctions,
  type IndexedWriteOptions,
  type InstrProfile,
  ProfileMerger,
  type RawHeader,
  renameFunctions,
  sparseProfile,
  streamIndexedProfile,
  writeTextProfile,
} from "@profkit/instrprof-format";
import type { Diagnostic } from "@profkit/primitives";
import type { SampleProfile } from "@profkit/sample-format";
import type { OnDiagnostic } from "../job/job.js";
import { type Addend, allFiltered, type CommonMergeOptions, filterOption, passesFilters } from "../job/sum.js";
import type { Output } from "../text/content.js";
import { type CorrelationOptions, correlatorFor } from "./correlator.js";
import { isAboutCounters } from "./load.js";
import { withTargetNames } from "./renaming.js";
import { type SupplementOptions, samplesToSupplementWith, supplement } from "./supplement.js";

/** The options of a merge of instrumentation profiles. */
export interface CounterMergeOptions extends CommonMergeOptions, CorrelationOptions, SupplementOptions {
  /** The release that probably made the inputs. It converts nothing, and only settles what their hashes leave open. */
  readonly likelyRelease?: number;
  /** Leaves out the functions that never ran. */
  readonly sparse?: boolean;
  /** Stores the names of vtables in the indexed form. */
  readonly keepVtableSymbols?: boolean;
  /** How many temporal traces to keep. Defaults to 100. */
  readonly temporalProfileTraceReservoirSize?: number;
  /** How many functions a trace keeps. Defaults to 10,000. */
  readonly temporalProfileMaxTraceLength?: number;
}

const FIRST_RELEASE_WITH_SHORT_HASHES = 22;

/** The counters of a merge. */
export class CounterSum {
  /** Whether an input needed a binary for its functions. */
  hadCounterOnly = false;
  private readonly merger: ProfileMerger;
  private readonly options: CounterMergeOptions;
  private readonly samples: SampleProfile | undefined;

  constructor(options: CounterMergeOptions) {
    const correlator = correlatorFor(options);
    const columns = (header: RawHeader): CorrelatedColumns => {
      this.hadCounterOnly = true;
      return correlator.columns?.(header) ?? correlatedColumnsOf(correlator(header));
    };
    const correlate: Correlator = Object.assign((header: RawHeader) => correlator(header), { columns });
    this.options = options;
    this.samples = samplesToSupplementWith(options);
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

  /** The sum, renamed, supplemented and filtered. */
  profile(onWarning: OnDiagnostic): InstrProfile {
    return this.transformed(this.merger.finish(), onWarning);
  }

  /** The same, for `write`. It holds only until the sum is next used. */
  view(onWarning: OnDiagnostic): InstrProfile {
    return this.transformed(this.merger.view(), onWarning);
  }

  /** The version of the indexed form that a profile gets by default, if it has any function. */
  defaultVersion(profile: InstrProfile): number | undefined {
    return profile.functions.layout.length > 0 ? defaultIndexedVersion(profile) : undefined;
  }

  write(profile: InstrProfile, extras: IndexedWriteOptions): Output {
    const { format, llvmRelease, keepVtableSymbols: keepVtableNames } = this.options;
    if (format === "text") return writeTextProfile(profile, { llvmRelease, onWarning: extras.onWarning });
    return streamIndexedProfile(profile, { ...extras, llvmRelease, keepVtableNames });
  }

  private transformed(sum: InstrProfile, onWarning: OnDiagnostic): InstrProfile {
    const { options } = this;
    let profile = withSettledOrigin(sum, options.likelyRelease);
    if (options.remapping) profile = renameFunctions(profile, options.remapping, { onWarning });
    profile = withTargetNames(profile, options, onWarning);
    if (this.samples) profile = supplement(profile, this.samples, options, onWarning);
    if (filterOption(options)) {
      profile = filterFunctions(profile, ({ name }) => passesFilters(name, options));
      if (profile.functions.layout.length === 0) allFiltered(options, onWarning);
    }
    return options.sparse ? sparseProfile(profile) : profile;
  }
}

function withSettledOrigin(profile: InstrProfile, likelyRelease: number | undefined): InstrProfile {
  if (likelyRelease === undefined || profile.origin.shortHashes !== "likely") return profile;
  const shortHashes = likelyRelease < FIRST_RELEASE_WITH_SHORT_HASHES ? "no" : "yes";
  return { ...profile, origin: { ...profile.origin, shortHashes } };
}
