import { closeSync, fstatSync, openSync, statSync } from "node:fs";
import { type ByteSource, concatBytes, FormatError, toByteSource } from "@profkit/primitives";
import { openFile } from "@profkit/primitives/node";
import { withFile } from "../failure.js";
import { isCompressed, MAX_INPUT_BYTES, uncompressed } from "./compressed-input.js";
import { readSome } from "./descriptors.js";
import { noteInput } from "./file-identity.js";

const CHUNK_BYTES = 2 ** 20;

/** An open input. */
export interface InputSource extends ByteSource {
  close(): void;
}

/** The whole of a file, a pipe or standard input (`-`), with gzip or zstd undone. Errors name the file. */
export function readInput(path: string): Uint8Array {
  const source = openInput(path);
  try {
    return withFile(path, () => source.read(0, source.byteLength));
  } finally {
    source.close();
  }
}

/** Opens an input to read by position. What cannot be read so, a pipe or compressed data, is loaded whole. */
export function openInput(path: string): InputSource {
  return withFile(path, () => {
    const stats = path === "-" ? undefined : statSync(path);
    if (stats?.isDirectory()) {
      const remedy = "Pass a file. `profkit merge` makes one profile of all those in a folder.";
      throw new FormatError({ code: "unrecognized", message: "a folder", remedy });
    }
    if (!stats?.isFile()) return inMemory(readStream(path));
    noteInput(path, stats);
    const file = openFile(path);
    if (!isCompressed(file.read(0, Math.min(4, file.byteLength)))) return file;
    try {
      return inMemory(file.read(0, file.byteLength));
    } finally {
      file.close();
    }
  });
}

/** The bytes of a file, a pipe or standard input as they come, unchanged. Each chunk is overwritten by the next. */
export function* readChunks(path: string): Generator<Uint8Array> {
  const descriptor = path === "-" ? 0 : withFile(path, () => openSync(path, "r"));
  noteInput(path, fstatSync(descriptor));
  const buffer = new Uint8Array(CHUNK_BYTES);
  try {
    for (;;) {
      const byteLength = withFile(path, () => readSome(descriptor, buffer));
      if (byteLength === 0) return;
      yield buffer.subarray(0, byteLength);
    }
  } finally {
    if (path !== "-") closeSync(descriptor);
  }
}

function inMemory(bytes: Uint8Array): InputSource {
  return { ...toByteSource(uncompressed(bytes)), close: (): void => {} };
}

function readStream(path: string): Uint8Array {
  const chunks: Uint8Array[] = [];
  let byteLength = 0;
  for (const chunk of readChunks(path)) {
    byteLength += chunk.length;
    if (byteLength > MAX_INPUT_BYTES) {
      throw new FormatError({ code: "limit", message: "a stream may hold 2 GiB", remedy: "Save it to a file first." });
    }
    chunks.push(chunk.slice());
  }
  return concatBytes(chunks);
}
