import { concatBytes } from "./bytes.js";
import { compressionOf, gzipFailure } from "./compressed-file.js";
import { ZstdDecoder } from "./zstd.js";

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

const MAGIC_BYTES = 4;

/**
 * A stream of any length with gzip or zstd undone, as its first bytes tell. Other streams pass through. A chunk, given
 * or yielded, may be overwritten by the next.
 */
export async function* uncompressedChunks(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const rest = (async function* (): AsyncGenerator<Uint8Array> {
    yield* chunks;
  })();
  try {
    const head = await firstBytes(rest);
    const all = (async function* (): AsyncGenerator<Uint8Array> {
      if (head.length > 0) yield head;
      yield* rest;
    })();
    const format = compressionOf(head);
    yield* format === undefined ? all : (format === "gzip" ? gunzip : unzstd)(all);
  } finally {
    await rest.return(undefined);
  }
}

// A pipe may give its first bytes one at a time.
async function firstBytes(chunks: AsyncIterator<Uint8Array>): Promise<Uint8Array> {
  let head: Uint8Array = new Uint8Array(0);
  while (head.length < MAGIC_BYTES) {
    const { done, value } = await chunks.next();
    if (done) break;
    head = concatBytes([head, value]);
  }
  return head;
}

async function* gunzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const stream = process.getBuiltinModule("node:zlib").createGunzip({ chunkSize: 2 ** 18 });
  // The stream keeps what it is given.
  const copies = (async function* (): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) yield new Uint8Array(chunk);
  })();
  try {
    yield* process.getBuiltinModule("node:stream").pipeline(copies, stream, () => {});
  } catch (error) {
    throw /^Z_(BUF|DATA)_ERROR$/.test(`${(error as NodeJS.ErrnoException).code}`) ? gzipFailure(error as Error) : error;
  }
}

async function* unzstd(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const decoder = new ZstdDecoder();
  try {
    for await (const chunk of chunks) yield* decoder.decode(chunk);
    decoder.checkEnd();
  } finally {
    decoder.close();
  }
}
