// Warms the functions that a training run left cold, but that samples from real use show to be hot.
import { type FunctionTable, type InstrProfile, summarizeProfile } from "@profkit/instrprof-format";
import { U64_MAX } from "@profkit/primitives";
import { countThresholds, type SampleProfile } from "@profkit/sample-format";
import { type Input, type JobOptions, type OnDiagnostic, OptionError, plainInput } from "../job/job.js";
import { loadSamples } from "../samples/load.js";
import { sampledHeat } from "./sampled-heat.js";

/** The options that supplement a merge's counters with samples. */
export interface SupplementOptions extends JobOptions {
  /** A sample profile. A function that is cold in the counters but not in this is scaled up, or marked hot or warm. */
  readonly supplementInstrWithSample?: Input;
  /** A function with fewer counters stays as it is, since it may have been inlined. Defaults to 10. */
  readonly supplMinSizeThreshold?: number;
  /** A function with a larger share of zero counters is marked, and not scaled. Defaults to 0.7. */
  readonly zeroCounterThreshold?: number;
  /** The largest count of a cold function. By default, and with 0, the summary decides. */
  readonly instrProfColdThreshold?: bigint;
  readonly llvmRelease?: number;
}

const THRESHOLDS = ["supplMinSizeThreshold", "zeroCounterThreshold", "instrProfColdThreshold"] as const;
const [HOT_SHARE, COLD_SHARE] = [990_000, 999_999];
const [HOT_MARK, WARM_MARK] = [U64_MAX, U64_MAX - 1n];
const FIRST_RELEASE_WITH_MARKS = 16;
/** How many times its threshold a scaled function's largest count becomes. */
const MARGIN = 3n;
const VALUE_KINDS = 3;

/** The samples that the options name, if any. */
export function samplesToSupplementWith(options: SupplementOptions): SampleProfile | undefined {
  const { supplementInstrWithSample: input, llvmRelease = FIRST_RELEASE_WITH_MARKS } = options;
  if (input === undefined) {
    const given = THRESHOLDS.find((option) => options[option] !== undefined);
    if (given) throw new OptionError(given, "needs a sample profile to supplement with");
    return undefined;
  }
  if (llvmRelease < FIRST_RELEASE_WITH_MARKS) {
    throw new OptionError("supplementInstrWithSample", `needs LLVM ${FIRST_RELEASE_WITH_MARKS} or later`);
  }
  return loadSamples(plainInput(input, "the sample profile"), options).profile;
}

export function supplement(
  profile: InstrProfile,
  samples: SampleProfile,
  options: SupplementOptions,
  onDiagnostic: OnDiagnostic,
): InstrProfile {
  const { supplMinSizeThreshold = 10, zeroCounterThreshold = 0.7, instrProfColdThreshold } = options;
  const { layout, values } = profile.functions;
  const table = { ...profile.functions, counters: profile.functions.counters.slice() };
  table.values = { ...values, entries: values.entries.slice() };
  const sampled = countThresholds(samples);
  const [hot, summaryCold] = summarizeProfile(profile, { shares: [HOT_SHARE, COLD_SHARE] }).cutoffs;
  const coldCount = instrProfColdThreshold || summaryCold.minCount;
  const { rows, ambiguous } = sampledHeat(layout, samples);
  for (const [row, heat] of rows) {
    const counters = table.counters.subarray(layout.counterStarts[row]).subarray(0, layout.counterCounts[row]);
    const maxCount = counters.reduce((most, count) => (count > most ? count : most));
    if (heat < sampled.cold || maxCount > coldCount || counters.length < supplMinSizeThreshold) continue;
    const isHot = heat >= sampled.hot;
    const zeroShare = counters.filter((count) => count === 0n).length / counters.length;
    // LLVM compares in single precision, where 7 of 10 is not above 0.7.
    if (maxCount === 0n || Math.fround(zeroShare) > Math.fround(zeroCounterThreshold)) {
      counters[0] = isHot ? HOT_MARK : WARM_MARK;
    } else {
      scaleUp(table, row, MARGIN * (isHot ? hot.minCount : coldCount), maxCount);
    }
  }
  for (const [functionName, heat] of ambiguous) {
    if (heat < sampled.cold) continue;
    const message = "local functions of several files have a sampled function's name, so none is supplemented";
    onDiagnostic({ code: "left-out", message, remedy: "Build with -funique-internal-linkage-names.", functionName });
  }
  if (rows.size + ambiguous.size === 0) {
    onDiagnostic({
      code: "left-out",
      message: "no function of the sample profile has a record, so none is supplemented",
    });
  }
  return { ...profile, functions: table };
}

function scaleUp({ layout, counters, values }: FunctionTable, row: number, wanted: bigint, maxCount: bigint): void {
  if (wanted <= maxCount) return;
  const scaled = (count: bigint): bigint => {
    const product = (count * wanted) / maxCount;
    return product < WARM_MARK ? product : WARM_MARK - 1n;
  };
  const start = layout.counterStarts[row];
  for (let i = start; i < start + layout.counterCounts[row]; i++) counters[i] = scaled(counters[i]);
  const [first, end] = [row, row + 1].map((at) => values.entryStarts[layout.siteStarts[VALUE_KINDS * at]]);
  for (let entry = first; entry < end; entry++) values.entries[2 * entry + 1] = scaled(values.entries[2 * entry + 1]);
}
