import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { isPerfData, type PerfFileOptions } from "@profkit/perf-data";
import { concatBytes, FormatError, withInput } from "@profkit/primitives";
import { newReadBuffer, openFile, uncompressedChunks } from "@profkit/primitives/node";
import type { Recording } from "../recording/recording.js";

/** How a long read tells of its progress, and is stopped. */
export type Progress = Pick<PerfFileOptions, "onProgress" | "signal">;

const CHUNK_BYTES = 2 ** 18;
const MAGIC_BYTES = 8;
const MAX_WHOLE_BYTES = 2 ** 31;

/** Gives a recording all of a file, a pipe or standard input (`-`), with gzip or zstd undone. */
export async function readRecording(path: string, recording: Recording, progress: Progress): Promise<void> {
  if (path !== "-" && statSync(path).isFile()) {
    const file = openFile(path);
    try {
      if (isPerfData(file.read(0, Math.min(MAGIC_BYTES, file.byteLength))))
        return recording.readPerfData(file, progress);
    } finally {
      file.close();
    }
  }
  for await (const chunk of uncompressedChunks(chunksOf(path, progress))) recording.push(chunk);
}

export async function readWhole(path: string, progress: Progress): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let byteLength = 0;
  for await (const chunk of uncompressedChunks(chunksOf(path, progress))) {
    byteLength += chunk.length;
    if (byteLength > MAX_WHOLE_BYTES) throw new FormatError({ code: "limit", message: "the file passes 2 GiB" });
    chunks.push(new Uint8Array(chunk));
  }
  return concatBytes(chunks);
}

/** Names the input in the errors of some work that is awaited. */
export function reading<Result>(path: string, work: Promise<Result>): Promise<Result> {
  return work.catch((error) =>
    withInput(path, () => {
      throw error;
    }),
  );
}

/** Each chunk is overwritten by the next. */
async function* chunksOf(path: string, { onProgress, signal }: Progress): AsyncGenerator<Uint8Array> {
  const descriptor = path === "-" ? 0 : openSync(path, "r");
  try {
    const stats = fstatSync(descriptor);
    if (stats.isDirectory()) {
      const remedy = "Give one file. If `perf record --threads` wrote the folder, print it with `perf script`.";
      throw new FormatError({ code: "unrecognized", message: "a folder", remedy });
    }
    const buffer = newReadBuffer(CHUNK_BYTES);
    for (let done = 0; ; ) {
      signal?.throwIfAborted();
      const byteLength = await readSome(descriptor, buffer);
      if (byteLength === 0) return;
      yield buffer.subarray(0, byteLength);
      done += byteLength;
      onProgress?.(done, stats.size);
    }
  } finally {
    if (path !== "-") closeSync(descriptor);
  }
}

// A pipe that another process has made non-blocking can be empty before its end.
async function readSome(descriptor: number, buffer: Uint8Array): Promise<number> {
  for (;;) {
    try {
      return readSync(descriptor, buffer);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
  }
}
