import { FormatError } from "@profkit/primitives";
import type { OnDiagnostic } from "../job/job.js";
import type { SumParts } from "../job/sum.js";
import type { LoadedProfile, MergeOptions } from "../kinds.js";
import { RunningMerge } from "../merge.js";
import type { Output } from "../text/content.js";
import { archiveFormatOf, suggestsArchive } from "./archives/formats.js";
import { DiskFinder, readBuildsAt, type SearchOptions } from "./binaries.js";
import { Files } from "./files.js";
import type { MergeInput } from "./inputs.js";
import { readRemapping, readSymbolList } from "./name-files.js";
import { failureOf, type Outcome, outcomeOf } from "./outcome.js";
import { readShardReport } from "./shard-reports.js";

/** The options of a merge of files. Binaries may be given by their paths. */
export interface FileMergeOptions extends MergeOptions, SearchOptions {
  /** A file that renames functions, one `OLD NEW` a line. */
  readonly remappingFile?: string;
  /** A file of names, one a line, to add to a sample profile's symbol list. */
  readonly profSymList?: string;
}

/** A running sum of files, for jobs that choose their inputs as they go. A bad input is an outcome, and is not thrown. */
export class FileMerge {
  private readonly merge: RunningMerge;
  private readonly finder: DiskFinder;
  private readonly files: Files;

  constructor(options: FileMergeOptions) {
    const { remappingFile, profSymList, files = new Files() } = options;
    const remapping = remappingFile === undefined ? options.remapping : readRemapping(remappingFile, files);
    const addedSymbols = profSymList === undefined ? options.addedSymbols : readSymbolList(profSymList, files);
    const match = options.match && readBuildsAt(options.match, { files });
    this.files = files;
    this.finder = new DiskFinder({ ...options, files });
    try {
      this.merge = new RunningMerge({ ...options, remapping, addedSymbols, match, finder: this.finder });
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Set if threads can share the work. */
  get parts(): SumParts | undefined {
    return this.merge.parts;
  }

  /** Adds an input whole, or not at all. `read` gives its bytes if they are not those at its path. */
  add({ path, weight }: MergeInput, read = (): Uint8Array => this.files.read(path)): Outcome {
    const outcome = outcomeOf(path, read, (bytes) => {
      // They are whole, and must not be skipped as damaged by a caller that does not look for them.
      if (archiveFormatOf(bytes) || readShardReport(bytes, path)) {
        throw new FormatError({ code: "mismatch", message: "an archive or a report, not a profile", input: path });
      }
      return this.merge.add({ bytes, label: path, weight });
    });
    const isSkippable = outcome.status === "empty" || outcome.status === "damaged";
    return isSkippable && suggestsArchive(path) ? failureOf(path, lostArchive(path, outcome.status)) : outcome;
  }

  /** What would become of an input if it were added now. Only a raw profile passes. */
  checkRaw({ path, weight }: MergeInput): Outcome {
    const read = (): Uint8Array => this.files.read(path);
    return outcomeOf(path, read, (bytes) => this.merge.checkRaw({ bytes, label: path, weight }));
  }

  /** The sum so far, in memory. */
  profile(onDiagnostic: OnDiagnostic): LoadedProfile {
    return this.merge.profile(onDiagnostic);
  }

  /** The sum so far, as a file. Take its bytes before the sum is next used. */
  write(onDiagnostic: OnDiagnostic): Output {
    return this.merge.write(onDiagnostic);
  }

  /** Closes the binaries. */
  close(): void {
    this.finder.close();
  }
}

// To skip it as one input would hide how many runs it held.
function lostArchive(input: string, status: Outcome["status"]): FormatError {
  return new FormatError({
    code: "missing",
    message: `named as an archive, but ${status === "empty" ? "empty" : "not a zip, nor a POSIX or GNU tar that is plain or has gzip or zstd"}`,
    remedy: "Check that it was copied whole, or unpack it.",
    input,
  });
}
