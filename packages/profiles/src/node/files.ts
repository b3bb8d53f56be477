import { closeSync, fstatSync, openSync, statSync } from "node:fs";
import { concatBytes, FormatError, toByteSource, withInput } from "@profkit/primitives";
import { compressionOf, uncompressed } from "@profkit/primitives/compression";
import { type FileSource, newReadBuffer, openFile } from "@profkit/primitives/node";
import { MAX_INPUT_BYTES } from "../job/job.js";
import type { Output } from "../text/content.js";
import { readSome } from "./descriptors.js";
import { type FileStatus, identityOf, statusOf } from "./file-identity.js";
import { type OutputOptions, writeContent, writeFile } from "./output.js";
import { isAnInput, STANDARD_OUTPUT } from "./output-checks.js";

/** The option of the jobs that read and write files. */
export interface FilesOption {
  /** Lets several jobs share their knowledge of which files are inputs. */
  readonly files?: Files;
}

/** The options of {@link Files}. */
export interface FilesOptions {
  /** Told of each file that is read. */
  readonly onRead?: (path: string) => void;
  /** May change or refuse what is about to go to standard output. */
  readonly forStandardOutput?: (content: Output) => Output;
}

const CHUNK_BYTES = 2 ** 20;
const MAGIC_BYTES = 4;

/** Reads inputs and writes outputs, and sees to it that no output replaces an input. `-` is standard input or output. */
export class Files {
  /** From a file's identity to the path that it was read by. */
  private readonly inputs = new Map<string, string>();
  private readonly options: FilesOptions;

  constructor(options: FilesOptions = {}) {
    this.options = options;
  }

  /** The whole of a file or a stream, with gzip or zstd undone. */
  read(path: string): Uint8Array {
    const source = this.open(path);
    try {
      return withInput(path, () => source.read(0, source.byteLength));
    } finally {
      source.close();
    }
  }

  /** Opens an input to read by position. What cannot be read so, a stream or compressed data, is loaded whole. */
  open(path: string): FileSource {
    return withInput(path, () => {
      const stats = path === "-" ? undefined : statSync(path, { bigint: true });
      if (stats?.isDirectory()) {
        throw new FormatError({ code: "unrecognized", message: "a folder", remedy: "Pass a file." });
      }
      if (!stats?.isFile()) return inMemory(this.readStream(path));
      this.noteInput(path, stats);
      const file = openFile(path);
      if (!compressionOf(file.read(0, Math.min(MAGIC_BYTES, file.byteLength)))) return file;
      try {
        return inMemory(file.read(0, file.byteLength));
      } finally {
        file.close();
      }
    });
  }

  /** The bytes of a file or a stream as they come, unchanged. Each chunk is overwritten by the next. */
  *chunks(path: string): Generator<Uint8Array> {
    const descriptor = path === "-" ? 0 : openSync(path, "r");
    try {
      this.noteInput(path, fstatSync(descriptor, { bigint: true }));
      const buffer = newReadBuffer(CHUNK_BYTES);
      for (;;) {
        const byteLength = withInput(path, () => readSome(descriptor, buffer));
        if (byteLength === 0) return;
        yield buffer.subarray(0, byteLength);
      }
    } finally {
      if (path !== "-") closeSync(descriptor);
    }
  }

  /** Notes a file that is read in some other way. */
  noteInput(path: string, stats: FileStatus = statSync(path, { bigint: true })): void {
    if (this.inputs.get(identityOf(stats)) !== path) this.options.onRead?.(path);
    this.inputs.set(identityOf(stats), path);
  }

  /**
   * Writes to a file, a pipe or a device. A file is replaced whole or not at all: a kill, a full disk or an error while
   * `content` is made leaves the old one.
   */
  write(path: string, content: Output, options: OutputOptions = {}): void {
    if (STANDARD_OUTPUT.test(path)) {
      writeContent(1, "standard output", this.options.forStandardOutput?.(content) ?? content);
      return;
    }
    const existing = statusOf(path);
    if (existing?.isFile() && !options.mayReplaceInput && this.isInput(existing)) throw isAnInput(path);
    writeFile(path, existing, content, options);
  }

  // A deleted input no longer counts: a new file can be given its inode.
  private isInput(stats: FileStatus): boolean {
    const path = this.inputs.get(identityOf(stats));
    if (path === undefined || path === "-") return path === "-";
    const current = statusOf(path);
    return current !== undefined && identityOf(current) === identityOf(stats);
  }

  private readStream(path: string): Uint8Array {
    const chunks: Uint8Array[] = [];
    let byteLength = 0;
    for (const chunk of this.chunks(path)) {
      byteLength += chunk.length;
      if (byteLength > MAX_INPUT_BYTES) {
        throw new FormatError({
          code: "limit",
          message: "a stream may hold 2 GiB",
          remedy: "Save it to a file first.",
        });
      }
      chunks.push(chunk.slice());
    }
    return concatBytes(chunks);
  }
}

function inMemory(bytes: Uint8Array): FileSource {
  return { ...toByteSource(uncompressed(bytes, MAX_INPUT_BYTES)), close: (): void => {} };
}
