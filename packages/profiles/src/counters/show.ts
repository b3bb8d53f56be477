import {
  type FunctionRecord,
  filterFunctions,
  type InstrProfile,
  isContextSensitiveHash,
  writeTextProfile,
} from "@profkit/instrprof-format";
import { withInput } from "@profkit/primitives";
import { type LabelledInput, OptionError } from "../job/job.js";
import { type Content, terminated } from "../text/content.js";
import { jsonPieces } from "../text/json.js";
import { versionOf } from "./file-version.js";
import { recordReader } from "./load.js";
import { selectFunctions } from "./selection.js";
import { profileAsJson } from "./show-json.js";
import type { CounterShowOptions } from "./show-options.js";
import { profileLines } from "./show-text.js";

export function showCounters(input: LabelledInput, options: CounterShowOptions): Content {
  checkOptions(options);
  const profile = ofContextKind(recordReader(options)(input), options.showcs ?? false);
  if (options.text) {
    const shown = filterFunctions(profile, (record) => isNamed(record, options));
    return withInput(input.label, () => writeTextProfile(shown, { recordsOnly: true }));
  }
  if (options.showFormat === "json") return jsonPieces(profileAsJson(profile, versionOf(input.bytes), options));
  const selection = selectFunctions(profile, options, (record) => isNamed(record, options));
  return terminated(profileLines(profile, selection, versionOf(input.bytes), options));
}

function checkOptions({ showFormat, text, covered }: CounterShowOptions): void {
  if (showFormat === "yaml") throw new OptionError("showFormat", "can be yaml only for a binary or a heap profile");
  if (text && showFormat === "json") throw new OptionError("text", "cannot be used with JSON");
  if (text && covered) throw new OptionError("covered", "cannot be used with the text profile format");
}

function isNamed({ name }: FunctionRecord, options: CounterShowOptions): boolean {
  return options.allFunctions || Boolean(options.function && name.includes(options.function));
}

function ofContextKind(profile: InstrProfile, contextSensitive: boolean): InstrProfile {
  if (!profile.flags.ir) return profile;
  return filterFunctions(profile, ({ hash }) => isContextSensitiveHash(hash) === contextSensitive);
}
