import { statSync } from "node:fs";
import type { Binary } from "@profkit/binary";
import { BinaryFiles } from "@profkit/binary/node";
import { FormatError } from "@profkit/primitives";
import type { BinaryFinder, Library } from "../job/binaries.js";
import type { JobOptions } from "../job/job.js";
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
