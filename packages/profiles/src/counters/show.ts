import { filterFunctions, recordsOfRun, summarizeIndexedProfile, writeTextProfile } from "@profkit/instrprof-format";
import { toByteSource, withInput } from "@profkit/primitives";
import { OptionError } from "../job/job.js";
import type { Content } from "../text/content.js";
import { jsonPieces } from "../text/json.js";
import { versionOf } from "./file-version.js";
import { type CounterInput, recordReader, warningsOfRecords } from "./load.js";
import { profileAsJson } from "./show-json.js";
import type { CounterShowOptions } from "./show-options.js";
import { profileText, sharesOf } from "./show-text.js";

/** Without these, the text has only totals. */
const NEED_FUNCTIONS = [
  "allFunctions",
  "function",
  "covered",
  "text",
  "valueCutoff",
  "listBelowCutoff",
  "topn",
  "hotFuncList",
  "temporalProfileTraces",
] as const;

export function showCounters(input: CounterInput, options: CounterShowOptions): Content {
  checkOptions(options);
  const { bytes, label } = input;
  const records = options.showcs ? "context-sensitive" : "plain";
  if ("read" in bytes && options.showFormat !== "json" && !NEED_FUNCTIONS.some((option) => options[option])) {
    const summing = { records, shares: sharesOf(options), onWarning: warningsOfRecords(options, label) } as const;
    const { summary, rest } = withInput(label, () => summarizeIndexedProfile(bytes, summing));
    return profileText(rest, versionOf(bytes), options, summary);
  }
  const profile = recordsOfRun(recordReader(options)(input), records);
  if (options.text) {
    const { allFunctions, function: text } = options;
    const shown = allFunctions ? profile : filterFunctions(profile, ({ name }) => Boolean(text && name.includes(text)));
    return withInput(label, () => writeTextProfile(shown, { recordsOnly: true }));
  }
  const file = versionOf(toByteSource(bytes));
  return options.showFormat === "json"
    ? jsonPieces(profileAsJson(profile, file, options))
    : profileText(profile, file, options);
}

function checkOptions({ showFormat, text, covered }: CounterShowOptions): void {
  if (showFormat === "yaml") throw new OptionError("showFormat", "can be yaml only for a binary or a heap profile");
  if (text && showFormat === "json") throw new OptionError("text", "cannot be used with JSON");
  if (text && covered) throw new OptionError("covered", "cannot be used with the text profile format");
}
