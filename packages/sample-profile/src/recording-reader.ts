import type { PerfFileOptions } from "@profkit/perf-data";
import { type ByteSource, FormatError } from "@profkit/primitives";
import type { SampleProfile } from "@profkit/sample-format";
import type { ProfileOptions } from "./generate/options.js";
import { makeProfile, nothingDescribed, profileOf } from "./make-profile.js";
import type { RecordedBinary } from "./recording/binary-set.js";
import { type CountedBinary, type CountedRecording, Recording, type RecordingUsage } from "./recording/recording.js";
import type { GenerationWarning, RecordingOptions } from "./recording/source.js";

/** Options of a {@link RecordingReader}. */
export interface GenerateOptions extends RecordingOptions, ProfileOptions {}

/** What became of a recording's samples, for one binary. */
export interface BinaryUsage {
  /** Taken while its code ran. These and `elsewhere` add up to the total. */
  readonly running: number;
  /** Those that added to its profile. Branch records can do so for several binaries. */
  readonly used: number;
  /** Left out because they were taken in a prologue or an epilogue, where the stack cannot be trusted. */
  readonly unsureStack: number;
}

/** A profile for each binary of a recording. */
export interface GeneratedProfiles {
  /** In the order of the binaries. */
  readonly profiles: readonly (BinaryUsage & { readonly profile: SampleProfile })[];
  readonly usage: RecordingUsage;
  readonly warnings: readonly GenerationWarning[];
}

/** Makes profiles of a program and its libraries in one pass over perf.data, or over the text of `perf script`. */
export class RecordingReader {
  private readonly recording: Recording;
  private readonly options: GenerateOptions;

  constructor(binaries: readonly RecordedBinary[], options: GenerateOptions = {}) {
    this.recording = new Recording(binaries, options);
    this.options = options;
  }

  /** Reads the next bytes, which the caller may overwrite afterwards. After an error, all calls throw it. */
  push(chunk: Uint8Array): void {
    this.recording.push(chunk);
  }

  /** Reads all of a perf.data, in place of `push`. Its build ids lie at its end, so only this finds a renamed binary. */
  readPerfData(file: ByteSource, progress: Pick<PerfFileOptions, "onProgress" | "signal"> = {}): void {
    this.recording.readPerfData(file, progress);
  }

  /**
   * Ends the recording. Samples of another build are a `FormatError`, and so is a recording of none of the binaries. If
   * only some have no usable sample, they get empty profiles and a warning each.
   */
  finish(): GeneratedProfiles {
    return profilesOf(this.recording.finish(), this.options);
  }
}

/** `within` runs the work on one binary. */
export function profilesOf(
  { usage, binaries, warnings: earlier }: CountedRecording,
  options: ProfileOptions,
  within: <Result>(index: number, work: () => Result) => Result = (_, work) => work(),
): GeneratedProfiles {
  const warnings = [...earlier];
  const lacks: FormatError[] = [];
  function profileFor({ member: { index, parts, names }, traffic }: CountedBinary): SampleProfile {
    const made = traffic instanceof FormatError ? undefined : within(index, () => makeProfile(parts, traffic, options));
    const input = binaries.length > 1 ? names[0] : undefined;
    if (made) {
      warnings.push(...made.warnings.map((warning) => (input ? { ...warning, input } : warning)));
      return made.profile;
    }
    const lack = traffic instanceof FormatError ? traffic : nothingDescribed(parts);
    lacks.push(lack);
    warnings.push({ code: "no-samples", input, message: `its profile is empty: ${lack.message}` });
    return profileOf(parts, []);
  }
  const profiles = binaries.map((binary) => {
    const { running, used, unsureStack } = binary.figures;
    return { profile: profileFor(binary), running, used, unsureStack };
  });
  if (lacks.length === binaries.length) throw lacks[0];
  return { profiles, usage, warnings };
}
