import { statSync } from "node:fs";
import type { Binary } from "@profkit/binary";
import { BinaryFiles } from "@profkit/binary/node";
import { FormatError } from "@profkit/primitives";
import { isCounterFile } from "../counters/load.js";
import type { BinaryFinder, BinaryInput, Library } from "../job/binaries.js";
import type { JobOptions } from "../job/job.js";
import { statusOf } from "./file-identity.js";
import { Files, type FilesOption } from "./files.js";
import { librariesOf } from "./libraries.js";

/** Where the jobs on files look for binaries. */
export interface SearchOptions extends FilesOption, JobOptions {
  /** Folders with debug files, and with binaries filed by build id. Defaults to `/usr/lib/debug`. */
  readonly debugFileDirectory?: readonly string[];
}

/** The `finder` that lets any job take binaries by their paths. Close it once the job is done. */
export class DiskFinder extends BinaryFiles implements BinaryFinder {
  private readonly named: readonly string[];

  constructor({ debugFileDirectory = [], files = new Files(), onDiagnostic }: SearchOptions = {}) {
    super({ debugFileDirectories: debugFileDirectory, openFile: (path) => files.open(path), onWarning: onDiagnostic });
    this.named = debugFileDirectory;
  }

  findLibraries(binary: Binary): Library[] {
    return librariesOf(binary, (path) => this.open(path));
  }

  searchesDirectories(): boolean {
    const input = this.named.find((path) => !statSync(path).isDirectory());
    if (input !== undefined) throw new FormatError({ code: "unrecognized", message: "not a folder", input });
    return this.named.length > 0;
  }
}

const HEAD_BYTES = 4096;

/** The paths of a new build as `check` takes them: a binary stays a path, and a profile that stands for one is read. */
export function readBuildsAt(inputs: readonly BinaryInput[], { files = new Files() }: FilesOption = {}): BinaryInput[] {
  return inputs.map((path) => {
    if (typeof path !== "string" || (path !== "-" && statusOf(path)?.isDirectory())) return path;
    const source = files.open(path);
    try {
      const isProfile = isCounterFile(source.read(0, Math.min(HEAD_BYTES, source.byteLength)));
      // A stream cannot be opened again.
      return isProfile || !statusOf(path)?.isFile() ? { label: path, bytes: source.read(0, source.byteLength) } : path;
    } finally {
      source.close();
    }
  });
}
