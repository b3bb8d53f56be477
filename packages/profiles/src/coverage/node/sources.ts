import { readFileSync, realpathSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import { type Coverage, firstMisfitLine, type SourceFile } from "@profkit/coverage";
import { cleanPath } from "@profkit/coverage-mapping/internal";
import { encodeText } from "@profkit/primitives";
import type { JobOptions } from "../../job/job.js";
import type { Files } from "../../node/files.js";
import { systemReason } from "../../node/system-errors.js";

/** The options that say which source files a report is about, and where they are. */
export interface CoverageSourceOptions extends JobOptions {
  /** Only these files, and those under these folders, by their recorded or their local paths. */
  readonly sources?: readonly string[];
  /** Leaves out the files whose recorded path matches one of these. */
  readonly ignoreFilenameRegex?: readonly RegExp[];
  /** Pairs of a recorded folder and where it is now. The first that fits a file counts. */
  readonly pathEquivalence?: readonly (readonly [from: string, to: string])[];
}

/** Finds and reads the source files of a report. It warns once of each that is missing or has changed. */
export class Sources {
  private readonly coverage: Coverage;
  private readonly options: CoverageSourceOptions;
  private readonly files: Files;
  private readonly builtAt: number;
  private readonly checked = new Set<SourceFile>();

  /** `builtAt` is when the newest binary was written, in milliseconds. */
  constructor(coverage: Coverage, options: CoverageSourceOptions, files: Files, builtAt: number) {
    this.coverage = coverage;
    this.options = options;
    this.files = files;
    this.builtAt = builtAt;
  }

  /** The files that the options choose: in the order of `sources`, or else of their paths. */
  choose(): SourceFile[] {
    const { sources = [], ignoreFilenameRegex = [], onDiagnostic } = this.options;
    const all = this.coverage.files;
    const places = sources.length > 0 ? all.map((file) => this.placesOf(file)) : [];
    const named = sources.flatMap((source) => {
      const wanted = [resolve(source), realPathOf(source)];
      const found = all.filter((_, index) => places[index].some((place) => wanted.some((one) => isWithin(place, one))));
      if (found.length === 0) onDiagnostic?.({ ...UNKNOWN_SOURCE, input: source });
      return found;
    });
    if (sources.length > 0 && named.length === 0) {
      onDiagnostic?.({ code: "unknown-source", message: "no source that was named has code, so all files are taken" });
    }
    const chosen = named.length > 0 ? [...new Set(named)] : all;
    return chosen.filter(({ path }) => !ignoreFilenameRegex.some((pattern) => pattern.test(path)));
  }

  /** Where a file lies now. */
  localPathOf({ path }: SourceFile): string {
    const recorded = asFolder(path);
    const pair = this.options.pathEquivalence?.find(([from]) => recorded.startsWith(asFolder(from)));
    return pair ? resolve(pair[1], recorded.slice(asFolder(pair[0]).length)) : resolve(path);
  }

  /** A file's text, or `undefined` if it cannot be read. */
  read(file: SourceFile): Uint8Array | undefined {
    const isFirst = !this.checked.has(file);
    try {
      return this.readOrThrow(file);
    } catch (error) {
      const reason = systemReason(error);
      if (reason === undefined) throw error;
      const message = `a source file cannot be read: ${reason}`;
      if (isFirst) this.options.onDiagnostic?.({ ...MISSING_SOURCE, message, input: this.localPathOf(file) });
      return undefined;
    }
  }

  /** The same, but it throws the system's error. */
  readOrThrow(file: SourceFile): Uint8Array {
    const isFirst = !this.checked.has(file);
    this.checked.add(file);
    const path = this.localPathOf(file);
    const exactPath = Buffer.from(encodeText(path));
    const stats = statSync(exactPath, { bigint: true });
    // A mapping can name anything, and a device or a pipe would never end.
    const text = stats.isFile() || stats.isDirectory() ? readFileSync(exactPath) : new Uint8Array();
    if (!isFirst) return text;
    this.files.noteInput(path, stats);
    const line = firstMisfitLine(this.coverage, file, text);
    if (line !== undefined) this.options.onDiagnostic?.({ ...CHANGED_SOURCE, input: `${path}:${line}` });
    else if (Number(stats.mtimeMs) > this.builtAt) this.options.onDiagnostic?.({ ...NEWER_SOURCE, input: path });
    return text;
  }

  /** The absolute paths that a file is known by. */
  placesOf(file: SourceFile): string[] {
    const local = this.localPathOf(file);
    return [...new Set([local, realPathOf(local), resolve(file.path)])];
  }
}

const UNKNOWN_SOURCE = {
  code: "unknown-source",
  message: "no code of the binaries comes from a source that was named",
  remedy: "Name the sources by the paths of the build, or say where they are now.",
  remedyCode: "unknown-source",
};
const MISSING_SOURCE = {
  code: "missing-source",
  remedy: "The figures do not depend on it. Say where the sources are now.",
  remedyCode: "moved-source",
};
const CHANGED_SOURCE = {
  code: "changed-source",
  message: "a source file changed since the build: a region lies outside its text",
  remedy: "Counts may stand beside the wrong lines. Build and run again, or restore the source.",
};
const NEWER_SOURCE = {
  code: "newer-source",
  message: "a source file is newer than the binaries, and may have changed since the build",
};

/** With forward slashes, and one at the end unless it is the current folder. */
function asFolder(path: string): string {
  return cleanPath(path.replaceAll("\\", "/")).replace(/(?<=[^/])$/, "/");
}

function isWithin(path: string, place: string): boolean {
  return path === place || path.startsWith(place.endsWith(sep) ? place : place + sep);
}

/** An absolute path without links, as far as it exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}
