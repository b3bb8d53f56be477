import type { ProfileKind } from "../job/job.js";
import type { KindOption, LoadedProfile } from "../kinds.js";
import type { Loaded } from "../load.js";
import { bytesOf } from "../text/content.js";
import { addInputs } from "./add-inputs.js";
import { type HeldOutput, holdIfInput } from "./adding-to-output.js";
import { ARCHIVE_HEAD_BYTES, archiveFormatOf } from "./archives/formats.js";
import { FileMerge, type FileMergeOptions } from "./file-merge.js";
import { Files } from "./files.js";
import { listInputs, type MergeInput, type PathInput } from "./inputs.js";
import { InputLog, type InputLogOptions, type MergeReport } from "./merge-report.js";
import { checkPlaces, isAnInput, STANDARD_OUTPUT } from "./output-checks.js";

/** The options of {@link loadFiles}. */
export interface LoadFilesOptions extends FileMergeOptions, InputLogOptions {
  /** The most threads to use. By default, and with 0, the inputs' size and the machine decide. */
  readonly numThreads?: number;
  /** Told the inputs once they are listed. */
  readonly onInputs?: (inputs: readonly MergeInput[]) => void;
}

/** The options of {@link mergeFiles}. */
export interface MergeFilesOptions extends LoadFilesOptions {
  /** The file to write, or `-` for standard output. It is replaced whole or not at all, and may be one of the inputs. */
  readonly output: string;
}

/** Merges files, folders and archives of profiles into one file. Throws a `FormatError` if it would lose more than it may. */
export async function mergeFiles(inputs: readonly PathInput[], options: MergeFilesOptions): Promise<MergeReport> {
  const { output, files = new Files() } = options;
  checkMergePlaces(options);
  let held: HeldOutput | undefined;
  let synced = false;
  try {
    return await sumFiles(
      inputs,
      { ...options, files, writtenFieldsOnly: true },
      {
        consequence: "nothing was written",
        async prepare(listed): Promise<void> {
          // A stream cannot be read again, and may be the old output.
          synced = listed.some(({ byteLength, isArchive }) => byteLength === undefined && !isArchive);
          held = await holdIfInput(output, listed, options);
          // An archive may hold more than the merge takes from it.
          if (held && isArchive(output, files)) throw isAnInput(output);
        },
        finish(merge, log): void {
          const made = log.makeOutput((onDiagnostic) => merge.write(onDiagnostic));
          // A terminal takes only text, which is judged from the whole.
          const content = typeof made === "function" && STANDARD_OUTPUT.test(output) ? bytesOf(made) : made;
          files.write(output, content, {
            synced,
            mayReplaceInput: held !== undefined,
            beforeReplacing: held?.checkUnchanged,
          });
        },
      },
    );
  } finally {
    held?.release();
  }
}

/** The same merge, with its result in memory. */
export async function loadFiles<Kind extends ProfileKind = ProfileKind>(
  inputs: readonly PathInput[],
  options: LoadFilesOptions & KindOption<Kind> = {},
): Promise<Loaded<Kind>> {
  let loaded: LoadedProfile | undefined;
  await sumFiles(inputs, options, {
    finish(merge, log): void {
      loaded = log.makeOutput((onDiagnostic) => merge.profile(onDiagnostic));
    },
  });
  return loaded as Loaded<Kind>;
}

/** Refuses an output or a report that would replace a file which the options name. */
export function checkMergePlaces(options: MergeFilesOptions): void {
  const { inputFiles, remappingFile, debugInfo, binaryFile, profiledBinary, profSymList, match } = options;
  checkPlaces(options, [inputFiles, remappingFile, debugInfo, binaryFile, profiledBinary, profSymList, match]);
}

function isArchive(path: string, files: Files): boolean {
  const source = files.open(path);
  try {
    return archiveFormatOf(source.read(0, Math.min(ARCHIVE_HEAD_BYTES, source.byteLength))) !== undefined;
  } finally {
    source.close();
  }
}

interface Steps {
  /** Opens the message of a failed gate. */
  readonly consequence?: string;
  /** Runs before any input is read. */
  prepare?(inputs: readonly MergeInput[]): Promise<void>;
  /** Runs if the gates pass. */
  finish(merge: FileMerge, log: InputLog): void;
}

export async function sumFiles(given: readonly PathInput[], all: LoadFilesOptions, steps: Steps): Promise<MergeReport> {
  const options = { ...all, files: all.files ?? new Files() };
  const log = new InputLog(options);
  let opened: FileMerge | undefined;
  const addAll = async (): Promise<FileMerge> => {
    const listing = await listInputs(given, options, options.files);
    options.onInputs?.(listing.inputs);
    opened = new FileMerge(options);
    await steps.prepare?.(listing.inputs);
    await addInputs(listing, opened, log, options);
    return opened;
  };
  try {
    const merge = await addAll().catch((error) => log.abort(error));
    return log.conclude(() => steps.finish(merge, log), steps.consequence ?? "");
  } finally {
    opened?.close();
  }
}
