import { statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { FormatError } from "@profkit/primitives";
import { Decompress } from "fzstd";
import { blameFile } from "../failure.js";
import { compressionOf } from "../io/compressed-input.js";
import { readChunks } from "../io/input.js";
import type { OnProgress } from "../terminal/progress.js";

type OnChunk = (chunk: Uint8Array) => void;

/** Passes a file, a pipe or standard input on piece by piece, with gzip or zstd undone, however long it is. */
export async function streamInput(path: string, onChunk: OnChunk, onProgress: OnProgress): Promise<void> {
  try {
    const chunks = withProgressReports(path, onProgress);
    const first = chunks.next();
    if (first.done) return;
    const compression = compressionOf(first.value);
    const all = (function* (): Generator<Uint8Array> {
      yield first.value;
      yield* chunks;
    })();
    if (compression === undefined) for (const chunk of all) onChunk(chunk);
    else await decompress(compression, all, onChunk);
  } catch (error) {
    throw blameFile(path, error);
  }
}

function* withProgressReports(path: string, onProgress: OnProgress): Generator<Uint8Array> {
  const total = path === "-" ? 0 : statSync(path).size;
  let done = 0;
  for (const chunk of readChunks(path)) {
    yield chunk;
    done += chunk.length;
    onProgress(done, total);
  }
}

async function decompress(compression: string, chunks: Iterable<Uint8Array>, onChunk: OnChunk): Promise<void> {
  try {
    if (compression === "gzip") {
      await pipeline(copiesOf(chunks), createGunzip({ chunkSize: 2 ** 18 }), async (plain) => {
        for await (const chunk of plain) onChunk(chunk);
      });
    } else {
      const stream = new Decompress(onChunk);
      for (const chunk of copiesOf(chunks)) stream.push(chunk);
      stream.push(new Uint8Array(0), true);
    }
  } catch (error) {
    // Both libraries mark their own errors with a code: a number, or a name such as Z_DATA_ERROR.
    if (!/^(\d|Z_)/.test(`${(error as NodeJS.ErrnoException).code}`)) throw error;
    throw new FormatError({
      code: "malformed",
      message: `damaged or truncated ${compression} data: ${(error as Error).message}`,
      remedy: "Check that the file was written and copied whole.",
    });
  }
}

// The decompressors keep what they are given, and each chunk is overwritten by the next.
function* copiesOf(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  for (const chunk of chunks) yield chunk.slice();
}
