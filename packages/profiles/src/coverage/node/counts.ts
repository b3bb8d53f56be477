import { statSync } from "node:fs";
import { type Binary, sectionsNamed } from "@profkit/binary";
import { type InstrProfile, profileFormatOf, readProfile, readRawHeaders } from "@profkit/instrprof-format";
import { type Diagnostic, FormatError, withInput } from "@profkit/primitives";
import type { JobOptions } from "../../job/job.js";
import type { Files } from "../../node/files.js";
import type { GateOptions } from "../../node/gates.js";
import { listInputs } from "../../node/inputs.js";

/** The options that say where a report's counts come from. */
export interface CoverageCountOptions extends JobOptions, Pick<GateOptions, "failureMode" | "maxSkipped"> {
  /** Raw, indexed and text profiles of any release, and folders of them. With none, nothing has run. */
  readonly profiles: readonly string[];
  /** The most threads to merge with. By default, and with 0, the inputs' size and the machine decide. */
  readonly numThreads?: number;
}

/** The raw version of clang 18, whose MC/DC bitmaps cannot be joined with later ones. */
const OLD_BITMAPS_VERSION = 9;
const MAGIC_BYTES = 8;

/** The sum of the profiles. It comes in two parts if they number their MC/DC bitmaps in two ways. */
export async function loadCounts(
  options: CoverageCountOptions,
  binaries: readonly Binary[],
  files: Files,
): Promise<InstrProfile[]> {
  const { profiles: paths } = options;
  if (paths.length === 0) return [];
  const indexed = paths.length === 1 && readIfIndexed(paths[0], files);
  const profiles = indexed ? [indexed] : await mergeApart(options, binaries, files).catch(explainNoProfile);
  if (!profiles.some(({ flags }) => flags.ir)) return profiles;
  throw new FormatError({
    code: "mismatch",
    message: "an IR profile, as -fprofile-generate writes for PGO; coverage needs a front-end one",
    remedy: "Pass the profiles of the build that has the coverage mapping.",
    input: paths.join(", "),
  });
}

/** A merge offers to write an empty profile, which is no help to a report. */
function explainNoProfile(error: unknown): never {
  if (!(error instanceof FormatError) || error.remedyCode !== "allow-empty") throw error;
  throw new FormatError({
    code: error.code,
    message: error.message,
    remedy: "Run the program to a normal exit, with LLVM_PROFILE_FILE naming a file among the profiles.",
  });
}

/** One indexed profile needs no merge, nor the code of one. */
function readIfIndexed(path: string, files: Files): InstrProfile | undefined {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const source = files.open(path);
  try {
    const isIndexed = profileFormatOf(source.read(0, Math.min(MAGIC_BYTES, source.byteLength))) === "indexed";
    return isIndexed ? withInput(path, () => readProfile(source)) : undefined;
  } finally {
    source.close();
  }
}

async function mergeApart(
  options: CoverageCountOptions,
  binaries: readonly Binary[],
  files: Files,
): Promise<InstrProfile[]> {
  const { loadFiles } = await import("../../node/merge-files.js");
  const { failureMode, maxSkipped, numThreads, onProgress, signal } = options;
  const counterOnly = binaries.filter(
    ({ object }) => sectionsNamed(object, object.format === "coff" ? ".lcovd" : "__llvm_covdata").length > 0,
  );
  const binaryFile = counterOnly.length > 0 ? counterOnly.map(({ path }) => path) : undefined;
  const merge = async (
    paths: readonly string[],
    onDiagnostic?: (diagnostic: Diagnostic) => void,
  ): Promise<InstrProfile> => {
    const common = { failureMode, maxSkipped, numThreads, onProgress, signal, files, binaryFile };
    return (await loadFiles(paths, { ...common, kind: "instrumentation", onDiagnostic })).profile;
  };
  const isAboutBitmaps = ({ code }: Diagnostic): boolean => code === "bitmap-mismatch";
  const held: Diagnostic[] = [];
  const whole = await merge(options.profiles, (one) =>
    isAboutBitmaps(one) ? held.push(one) : options.onDiagnostic?.(one),
  );
  const groups = held.length > 0 ? await splitByNumbering(options.profiles, files) : undefined;
  if (!groups) {
    for (const diagnostic of held) options.onDiagnostic?.(diagnostic);
    return [whole];
  }
  const onDiagnostic = (one: Diagnostic): unknown => isAboutBitmaps(one) && options.onDiagnostic?.(one);
  return [await merge(groups[0], onDiagnostic), await merge(groups[1], onDiagnostic)];
}

/** The profiles of clang 18 and the others, if there are both and all can be read again. */
async function splitByNumbering(given: readonly string[], files: Files): Promise<[string[], string[]] | undefined> {
  const { inputs } = await listInputs(given, {}, files);
  if (inputs.some(({ byteLength }) => byteLength === undefined)) return undefined;
  const groups: [string[], string[]] = [[], []];
  for (const { path } of inputs) groups[hasOldBitmaps(files.read(path)) ? 0 : 1].push(path);
  return groups.every(({ length }) => length > 0) ? groups : undefined;
}

function hasOldBitmaps(bytes: Uint8Array): boolean {
  try {
    return profileFormatOf(bytes) === "raw"
      ? readRawHeaders(bytes)[0].version === OLD_BITMAPS_VERSION
      : readProfile(bytes).origin.bitmapNumbering === 18;
  } catch (error) {
    // The first merge has dealt with a damaged input.
    if (error instanceof FormatError) return false;
    throw error;
  }
}
