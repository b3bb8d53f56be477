import { concatBytes } from "@profkit/primitives";
import { toBase64 } from "#base64";
import { RECEIVER } from "./site-data.js";

/** One file of a coverage report. */
export interface SiteFile {
  /** Relative to the report's folder, and never in a folder below it. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

const SHARD_BYTES = 2 ** 18;
// A multiple of 3, so that only the last piece is padded. Small strings are freed at once, and large ones are not.
const PIECE_BYTES = 3 * 2 ** 13;

/** Packs the data of many files into a few scripts. */
export class Shards {
  readonly urls: string[] = [];
  readonly shardOf: Record<number, number> = {};
  private calls: Uint8Array[] = [];
  private byteLength = 0;
  private checksum = 0;

  *add(index: number, bytes: Uint8Array): Generator<SiteFile> {
    if (this.byteLength + bytes.length > SHARD_BYTES) yield* this.close();
    this.shardOf[index] = this.urls.length;
    this.calls.push(callOf(index, bytes));
    this.byteLength += bytes.length;
    this.checksum = checksumOf(bytes, this.checksum);
  }

  *close(): Generator<SiteFile> {
    const { calls } = this;
    if (calls.length === 0) return;
    const path = `data-${this.urls.length}.js`;
    // The query keeps a browser from joining a new index with a script that it has cached.
    this.urls.push(`${path}?${this.checksum >>> 0}`);
    [this.calls, this.byteLength] = [[], 0];
    yield { path, bytes: calls.length === 1 ? calls[0] : concatBytes(calls) };
  }
}

function callOf(index: number, bytes: Uint8Array): Uint8Array {
  const [head, foot] = [`${RECEIVER}(${index},"`, '");\n'];
  const call = new Uint8Array(head.length + 4 * Math.ceil(bytes.length / 3) + foot.length);
  const encoder = new TextEncoder();
  let end = encoder.encodeInto(head, call).written;
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    end += encoder.encodeInto(toBase64(bytes.subarray(at, at + PIECE_BYTES)), call.subarray(end)).written;
  }
  encoder.encodeInto(foot, call.subarray(end));
  return call;
}

function checksumOf(bytes: Uint8Array, start: number): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = start;
  for (let at = 0; at < words.length; at++) sum = (Math.imul(sum, 31) + words[at]) | 0;
  return sum;
}
