import { isPerfData } from "@profkit/perf-data";
import { FormatError } from "@profkit/primitives";
import type { SampleWarning } from "@profkit/sample-format";
import type { ProfiledBinary } from "./binary/profiled-binary.js";
import { PLAIN_CONTEXTS } from "./generate/options.js";
import type { GeneratedProfile } from "./make-profile.js";
import { Recording, type RecordingUsage } from "./recording/recording.js";
import { FIELDS_REMEDY } from "./recording/script-source.js";
import { type BinaryUsage, profilesOf } from "./recording-reader.js";

/** Options of a {@link PerfScriptReader}. */
export interface PerfScriptOptions {
  /** The file names, with no folder, that the binary may have had when it ran. A recorded build id overrides them. */
  readonly names: readonly string[];
  /** Makes a flat profile even of branch records that have stacks. */
  readonly ignoreStacks?: boolean;
}

/** What became of a script's samples. The last four add up to `total`. */
export interface SampleUsage {
  /** Branch records give the flat profile, with stacks the context-sensitive one, and bare addresses an estimate. */
  readonly kind: "branches" | "stacks" | "addresses";
  readonly total: number;
  readonly used: number;
  /** In other files or the kernel. */
  readonly outside: number;
  /** Taken in a prologue or an epilogue, where the stack cannot be trusted. */
  readonly unsureStack: number;
  /** Without the branch records or the stack that the other samples have. */
  readonly incomplete: number;
}

/**
 * Makes one binary's profile from the text of `perf script`, given in chunks of any size. Contexts stay as the stacks
 * give them, and bare addresses give none. A `RecordingReader` does more.
 */
export class PerfScriptReader {
  private readonly recording: Recording;
  private isStarted = false;

  constructor(binary: ProfiledBinary, { names, ignoreStacks }: PerfScriptOptions) {
    this.recording = new Recording([{ binary, names }], { ignoreStacks, estimateContexts: false });
  }

  /** Reads the next bytes of the script, which the caller may overwrite afterwards. After an error, all calls throw it. */
  push(chunk: Uint8Array): void {
    if (!this.isStarted && isPerfData(chunk)) {
      const message = "this is perf's binary data, not a script";
      throw new FormatError({ code: "unrecognized", message, remedy: FIELDS_REMEDY });
    }
    this.isStarted = true;
    this.recording.push(chunk);
  }

  /** Ends the script. Samples of another binary, or none that can be used, are a `FormatError`. */
  finish(): GeneratedProfile & { readonly usage: SampleUsage } {
    const { profiles, usage, warnings } = profilesOf(this.recording.finish(), PLAIN_CONTEXTS);
    return {
      profile: profiles[0].profile,
      warnings: warnings as SampleWarning[],
      usage: usageOfBinary(usage, profiles[0]),
    };
  }
}

/** A recording's usage as one binary sees it. */
export function usageOfBinary(
  { kind, total, incomplete }: RecordingUsage,
  { used, unsureStack }: BinaryUsage,
): SampleUsage {
  return { kind, total, used, outside: total - used - unsureStack - incomplete, unsureStack, incomplete };
}
