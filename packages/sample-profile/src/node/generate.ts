// The jobs of llvm-profgen, on files. A path of `-` is standard input, and an input may be compressed by gzip or zstd.
import { BinaryFiles } from "@profkit/binary/node";
import { FormatError, withInput } from "@profkit/primitives";
import { readSampleProfile, type SampleProfile } from "@profkit/sample-format";
import { refineProfile } from "../make-profile.js";
import { type CountedRecording, Recording, type RecordingUsage } from "../recording/recording.js";
import type { GenerationWarning } from "../recording/source.js";
import { type UnsymbolizedOptions, writeUnsymbolized } from "../recording/unsymbolized.js";
import { type BinaryUsage, type GeneratedProfiles, type GenerateOptions, profilesOf } from "../recording-reader.js";
import { readUnsymbolizedProfile } from "../unsymbolized-reader.js";
import { type BinaryPaths, type OpenBinaryOptions, type OpenedBinary, openRecordedBinary } from "./binaries.js";
import { reading, readRecording, readWhole } from "./input.js";

/** Options of the jobs on files. */
export interface GenerateFileOptions extends GenerateOptions, OpenBinaryOptions, UnsymbolizedOptions {
  /** Called with the bytes of the input that have been read, and all its bytes or, for a pipe, 0. */
  readonly onProgress?: (done: number, total: number) => void;
  readonly signal?: AbortSignal;
}

interface Warned {
  readonly warnings: readonly GenerationWarning[];
}

/** Makes a profile for each binary, in one pass over perf.data or the text of `perf script`. */
export function generateProfiles(
  recording: string,
  binaries: readonly (string | BinaryPaths)[],
  options: GenerateFileOptions = {},
): Promise<GeneratedProfiles> {
  return withBinaries(recording, binaries, options, async (opened) =>
    profilesOf(await count(recording, opened, options), options, (index, work) => withInput(opened[index].path, work)),
  );
}

/** Adds up a recording's ranges and branches as `llvm-profgen --skip-symbolization` does. */
export function generateUnsymbolized(
  recording: string,
  binary: string | BinaryPaths,
  options: GenerateFileOptions = {},
): Promise<BinaryUsage & Warned & { readonly bytes: Uint8Array; readonly usage: RecordingUsage }> {
  return withBinaries(recording, [binary], options, async (opened) => {
    const { usage, warnings, binaries } = await count(recording, opened, options);
    const [{ member, traffic, figures }] = binaries;
    if (traffic instanceof FormatError) throw traffic;
    const bytes = withInput(opened[0].path, () => writeUnsymbolized(traffic, member.parts, options));
    return { bytes, usage, warnings, running: figures.running, used: figures.used, unsureStack: figures.unsureStack };
  });
}

/** Makes a profile from what {@link generateUnsymbolized} or llvm-profgen wrote. */
export function generateFromUnsymbolized(
  path: string,
  binary: string | BinaryPaths,
  options: GenerateFileOptions = {},
): Promise<Warned & { readonly profile: SampleProfile; readonly ranges: number; readonly usedRanges: number }> {
  return withBinaries(path, [binary], options, async ([opened]) =>
    readUnsymbolizedProfile(await readWhole(path, options), opened.binary, options, options),
  );
}

/** `refineProfile`, for a profile in any form. */
export function refineProfileFile(
  path: string,
  binary: string | BinaryPaths,
  options: GenerateFileOptions = {},
): Promise<Warned & { readonly profile: SampleProfile }> {
  return withBinaries(path, [binary], options, async ([opened]) => {
    const warnings: GenerationWarning[] = [];
    const given = readSampleProfile(await readWhole(path, options), { onWarning: (warning) => warnings.push(warning) });
    return { profile: refineProfile(given, opened.binary, options), warnings };
  });
}

async function count(
  path: string,
  binaries: readonly OpenedBinary[],
  options: GenerateFileOptions,
): Promise<CountedRecording> {
  const recording = new Recording(binaries, options);
  await readRecording(path, recording, options);
  return recording.finish();
}

async function withBinaries<Result extends Warned>(
  input: string,
  binaries: readonly (string | BinaryPaths)[],
  options: GenerateFileOptions,
  work: (opened: readonly OpenedBinary[]) => Promise<Result>,
): Promise<Result> {
  const files = new BinaryFiles({ debugFileDirectories: options.debugFileDirectories, openFile: options.openFile });
  const warnings: GenerationWarning[] = [];
  try {
    const opened = binaries.map((binary) =>
      openRecordedBinary(files, typeof binary === "string" ? { path: binary } : binary, options, warnings),
    );
    const result = await reading(input, work(opened));
    return { ...result, warnings: [...warnings, ...result.warnings] };
  } finally {
    files.close();
  }
}
