import { nameHash } from "@profkit/llvm-support";
import { compareU64, FormatError, withInput } from "@profkit/primitives";
import {
  contextText,
  type FunctionSamples,
  hottestFirst,
  readSampleSections,
  type SampleProfile,
  summarizeSamples,
} from "@profkit/sample-format";
import { type JobOptions, type LabelledInput, OptionError } from "../job/job.js";
import type { CommonShowOptions, FunctionShowOptions } from "../job/show-options.js";
import { type Content, terminated } from "../text/content.js";
import { jsonPieces, lazily } from "../text/json.js";
import { printable } from "../text/printable.js";
import { loadSamples } from "./load.js";
import type { DiscriminatorOptions } from "./reshape.js";
import { functionAsJson, hotFunctionsAsJson } from "./show-json.js";
import { functionLines, hotFunctionLines, sectionLines, summaryLines } from "./show-text.js";

/** The options of `show` for sample profiles. */
export interface SampleShowOptions extends CommonShowOptions, FunctionShowOptions, DiscriminatorOptions, JobOptions {
  /** Prints the profile symbol list. */
  readonly showProfSymList?: boolean;
  /** Prints only the sections of an extbinary profile. */
  readonly showSecInfoOnly?: boolean;
}

/** As in llvm-profdata, every function is printed with its counts unless `function` names one. */
export function showSamples(input: LabelledInput, options: SampleShowOptions): Content {
  if (options.showFormat === "yaml") throw new OptionError("showFormat", "cannot be yaml for sample profiles");
  const asJson = options.showFormat === "json";
  if (options.showSecInfoOnly) {
    const sections = withInput(input.label, () => readSampleSections(input.bytes));
    return asJson ? jsonPieces(sections) : terminated(sectionLines(sections, input.bytes.length));
  }
  const { profile } = loadSamples(input, options);
  const shown = withInput(input.label, () => selectFunctions(profile, options));
  return asJson
    ? jsonPieces(profileAsJson(profile, shown, options))
    : terminated(profileLines(profile, shown, options));
}

function selectFunctions(
  profile: SampleProfile,
  { allFunctions, function: wanted }: SampleShowOptions,
): FunctionSamples[] {
  const all = hottestFirst(profile);
  if (allFunctions || !wanted) return all;
  const stored = profile.md5Names && !/^\d+$/.test(wanted) ? `${nameHash(wanted)}` : wanted.replace(/^\[(.*)\]$/, "$1");
  const exact = all.filter((samples) => contextText(samples) === stored);
  const found = exact.length > 0 ? exact : all.filter(({ name }) => name.includes(stored));
  if (found.length > 0) return found;
  throw new FormatError({ code: "missing", message: `no top-level function has '${wanted}' in its name` });
}

/** A symbol whose name is not known is listed as its hash. */
function listedSymbols({ symbols, symbolHashes = [] }: SampleProfile): string[] {
  return [...symbols.toSorted(), ...symbolHashes.toSorted(compareU64).map(String)];
}

function* profileLines(
  profile: SampleProfile,
  shown: readonly FunctionSamples[],
  options: SampleShowOptions,
): Generator<string> {
  for (const samples of shown) yield* functionLines(profile, samples);
  if (options.showProfSymList)
    yield* ["======== Dump profile symbol list ========", ...listedSymbols(profile).map(printable)];
  if (options.detailedSummary) yield* summaryLines(summarizeSamples(profile));
  if (options.hotFuncList || options.topn) yield* hotFunctionLines(profile, options.topn || undefined);
}

// llvm-profdata's JSON is the bare list of functions, which has no place for what the other options add.
function profileAsJson(profile: SampleProfile, shown: readonly FunctionSamples[], options: SampleShowOptions): unknown {
  const functions = lazily(shown, (samples) => functionAsJson(profile, samples));
  const extras = {
    symbols: options.showProfSymList ? listedSymbols(profile) : undefined,
    summary: options.detailedSummary ? summarizeSamples(profile) : undefined,
    hot: options.hotFuncList || options.topn ? hotFunctionsAsJson(profile, options.topn || undefined) : undefined,
  };
  return Object.values(extras).some(Boolean) ? { functions, ...extras } : functions;
}
