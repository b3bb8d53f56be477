import { nameHash } from "@profkit/llvm-support";
import {
  contextText,
  type FunctionSamples,
  hottestFirst,
  readSampleSections,
  type SampleProfile,
  summarizeSamples,
} from "@profkit/sample-profile";
import { CommandError, UsageError, withFile } from "../failure.js";
import { readInput } from "../io/input.js";
import { printJson, printLines } from "../io/output.js";
import type { CommonShowOptions, FunctionShowOptions } from "../show-options.js";
import { printable } from "../terminal/text.js";
import type { SampleShowOptions } from "./options.js";
import { loadSamples } from "./read.js";
import { functionAsJson, hotFunctionsAsJson } from "./show-json.js";
import { functionLines, hotFunctionLines, sectionLines, summaryLines } from "./show-text.js";

type Options = CommonShowOptions & FunctionShowOptions & SampleShowOptions;

/** `show --sample`. As in llvm-profdata, every function is printed with its counts unless `--function` names one. */
export function showSampleProfile(path: string, options: Options): void {
  if (options.showFormat === "yaml") throw new UsageError("--show-format=yaml does not apply to sample profiles");
  const bytes = readInput(path);
  const asJson = options.showFormat === "json";
  if (options.showSecInfoOnly) {
    const sections = withFile(path, () => readSampleSections(bytes));
    if (asJson) printJson(sections, options.output);
    else printLines(sectionLines(sections, bytes.length), options.output);
    return;
  }
  const profile = loadSamples(path, bytes);
  const shown = selectFunctions(path, profile, options);
  if (asJson) printJson(profileAsJson(profile, shown, options), options.output);
  else printLines(profileLines(profile, shown, options), options.output);
}

function selectFunctions(
  path: string,
  profile: SampleProfile,
  { allFunctions, function: wanted }: Options,
): FunctionSamples[] {
  const all = hottestFirst(profile);
  if (allFunctions || !wanted) return all;
  const stored = profile.md5Names && !/^\d+$/.test(wanted) ? `${nameHash(wanted)}` : wanted.replace(/^\[(.*)\]$/, "$1");
  const exact = all.filter((samples) => contextText(samples) === stored);
  const found = exact.length > 0 ? exact : all.filter(({ name }) => name.includes(stored));
  if (found.length === 0) throw new CommandError(`${path}: no top-level function has '${wanted}' in its name`);
  return found;
}

function* profileLines(profile: SampleProfile, shown: readonly FunctionSamples[], options: Options): Generator<string> {
  for (const samples of shown) yield* functionLines(profile, samples);
  if (options.showProfSymList)
    yield* ["======== Dump profile symbol list ========", ...profile.symbols.toSorted().map(printable)];
  if (options.detailedSummary) yield* summaryLines(summarizeSamples(profile));
  if (options.hotFuncList || options.topn) yield* hotFunctionLines(profile, options.topn || undefined);
}

// llvm-profdata's JSON is the bare list of functions, which has no place for what the other options add.
function profileAsJson(profile: SampleProfile, shown: readonly FunctionSamples[], options: Options): unknown {
  const functions = shown.map((samples) => functionAsJson(profile, samples));
  const extras = {
    symbols: options.showProfSymList && profile.symbols,
    summary: options.detailedSummary && summarizeSamples(profile),
    hot: options.hotFuncList || options.topn ? hotFunctionsAsJson(profile, options.topn || undefined) : undefined,
  };
  return Object.values(extras).some(Boolean) ? { functions, ...extras } : functions;
}
