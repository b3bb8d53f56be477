import { filterFunctions, recordsOfRun, writeTextProfile } from "@profkit/instrprof-format";
import { toByteSource, withInput } from "@profkit/primitives";
import { OptionError } from "../job/job.js";
import type { Content } from "../text/content.js";
import { jsonPieces } from "../text/json.js";
import { versionOf } from "./file-version.js";
import { type CounterInput, recordReader } from "./load.js";
import { profileAsJson } from "./show-json.js";
import type { CounterShowOptions } from "./show-options.js";
import { profileText } from "./show-text.js";

export function showCounters(input: CounterInput, options: CounterShowOptions): Content {
  checkOptions(options);
  const profile = recordsOfRun(recordReader(options)(input), options.showcs ? "context-sensitive" : "plain");
  if (options.text) {
    const { allFunctions, function: text } = options;
    const shown = allFunctions ? profile : filterFunctions(profile, ({ name }) => Boolean(text && name.includes(text)));
    return withInput(input.label, () => writeTextProfile(shown, { recordsOnly: true }));
  }
  const file = versionOf(toByteSource(input.bytes));
  return options.showFormat === "json"
    ? jsonPieces(profileAsJson(profile, file, options))
    : profileText(profile, file, options);
}

function checkOptions({ showFormat, text, covered }: CounterShowOptions): void {
  if (showFormat === "yaml") throw new OptionError("showFormat", "can be yaml only for a binary or a heap profile");
  if (text && showFormat === "json") throw new OptionError("text", "cannot be used with JSON");
  if (text && covered) throw new OptionError("covered", "cannot be used with the text profile format");
}
