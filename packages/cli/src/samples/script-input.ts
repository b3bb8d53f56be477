import { statSync } from "node:fs";
import { withInput } from "@profkit/primitives";
import { uncompressedChunks } from "@profkit/primitives/node";
import { files } from "../io/files.js";
import type { OnProgress } from "../terminal/progress.js";

type OnChunk = (chunk: Uint8Array) => void;

/** Passes a file, a pipe or standard input on piece by piece, with gzip or zstd undone, however long it is. */
export async function streamInput(path: string, onChunk: OnChunk, onProgress: OnProgress): Promise<void> {
  try {
    for await (const chunk of uncompressedChunks(withProgressReports(path, onProgress))) onChunk(chunk);
  } catch (error) {
    withInput(path, () => {
      throw error;
    });
  }
}

function* withProgressReports(path: string, onProgress: OnProgress): Generator<Uint8Array> {
  const total = path === "-" ? 0 : statSync(path).size;
  let done = 0;
  for (const chunk of files.chunks(path)) {
    yield chunk;
    done += chunk.length;
    onProgress(done, total);
  }
}
