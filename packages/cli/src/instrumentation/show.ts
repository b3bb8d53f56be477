import {
  type FunctionRecord,
  filterFunctions,
  type InstrProfile,
  isContextSensitiveHash,
  openIndexedProfile,
  type ProfileFormat,
  type ProfileWarning,
  profileFormatOf,
  readProfile,
  readRawHeaders,
  writeTextProfile,
} from "@profkit/instrprof-format";
import { UsageError, withFile } from "../failure.js";
import { readInput } from "../io/input.js";
import { printJson, printLines, writeOutput } from "../io/output.js";
import { warn } from "../terminal/messages.js";
import { withWarnings } from "../terminal/warning-summary.js";
import { correlatorFor } from "./load.js";
import { selectFunctions } from "./selection.js";
import { profileAsJson } from "./show-json.js";
import type { InstrShowOptions } from "./show-options.js";
import { profileLines } from "./show-text.js";

/** What a file says of itself. Text has no version. */
export interface FileVersion {
  readonly format: ProfileFormat;
  readonly version?: number;
  /** As llvm-profdata prints it: a raw version comes with its flag bits. */
  readonly versionWord: bigint | number;
}

/** `show` for an instrumentation profile. */
export async function showInstrProfile(path: string, options: InstrShowOptions): Promise<void> {
  if (options.showFormat === "yaml") throw new UsageError("--show-format=yaml needs --debug-info or --memory");
  if (options.showFormat === "json" && options.text) throw new UsageError("--text cannot be used with JSON");
  if (options.text && options.covered) throw new UsageError("--text cannot be used with --covered");
  if (options.allFunctions && options.function !== undefined) warn("--function has no effect beside --all-functions");
  const bytes = readInput(path);
  if (profileFormatOf(bytes) === undefined) {
    const { checkKind } = await import("../file-kind.js");
    withFile(path, () => checkKind(bytes, ["instrumentation"]));
  }
  const correlate = await correlatorFor(options);
  const whole = withWarnings((gather) => {
    const onWarning = (warning: ProfileWarning): void =>
      gather(warning.code === "heap-profile" ? { ...warning, remedy: "--memory shows it." } : warning);
    return withFile(path, () => readProfile(bytes, { correlate, onWarning }));
  }, path);
  const profile = ofContextKind(whole, options.showcs ?? false);
  if (options.text) {
    const shown = filterFunctions(profile, (record) => isNamed(record, options));
    writeOutput(
      options.output,
      withFile(path, () => writeTextProfile(shown, { recordsOnly: true })),
    );
  } else if (options.showFormat === "json") {
    printJson(profileAsJson(profile, versionOf(bytes), options), options.output);
  } else {
    const selection = selectFunctions(profile, options, (record) => isNamed(record, options));
    printLines(profileLines(profile, selection, versionOf(bytes), options), options.output);
  }
}

function isNamed({ name }: FunctionRecord, options: InstrShowOptions): boolean {
  return options.allFunctions ?? Boolean(options.function && name.includes(options.function));
}

function ofContextKind(profile: InstrProfile, contextSensitive: boolean): InstrProfile {
  if (!profile.flags.ir) return profile;
  return filterFunctions(profile, ({ hash }) => isContextSensitiveHash(hash) === contextSensitive);
}

function versionOf(bytes: Uint8Array): FileVersion {
  const format = profileFormatOf(bytes) ?? "text";
  if (format === "text") return { format, versionWord: 0 };
  if (format === "raw") return { ...readRawHeaders(bytes)[0], format };
  const { version } = openIndexedProfile(bytes);
  return { format, version, versionWord: version };
}
