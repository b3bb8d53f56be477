import { spawnSync } from "node:child_process";
import { randomFillSync } from "node:crypto";
import { gzipSync } from "node:zlib";
import { lacks, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { uncompressed } from "../src/compression.js";
import { concatBytes, decodeText, encodeText, equalBytes } from "../src/index.js";
import { gunzipAtMost } from "../src/inflate.js";
import { uncompressedChunks } from "../src/node.js";

const zstd = (input, ...flags) => new Uint8Array(spawnSync("zstd", flags, { input, maxBuffer: 2 ** 30 }).stdout);
const TEXT = Array.from({ length: 40_000 }, (_, index) => `${(index * index) % 9973}\n`).join("");

/** Feeds the bytes through one buffer, as a reader of files does. */
async function streamed(bytes, chunkBytes) {
  function* chunks() {
    const buffer = new Uint8Array(chunkBytes);
    for (let at = 0; at < bytes.length; at += chunkBytes) {
      const part = bytes.subarray(at, at + chunkBytes);
      buffer.set(part);
      yield buffer.subarray(0, part.length);
    }
  }
  const pieces = [];
  for await (const piece of uncompressedChunks(chunks())) pieces.push(Uint8Array.from(piece));
  return decodeText(concatBytes(pieces));
}

describe.skipIf(lacks("zstd"))("a compressed file, whole or streamed", () => {
  const skippable = Uint8Array.of(0x5e, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 1, 2);
  const FORMS = {
    plain: () => encodeText(TEXT),
    gzip: () => gzipSync(TEXT),
    "two gzip members": () => concatBytes([gzipSync(TEXT.slice(0, 9)), gzipSync(TEXT.slice(9))]),
    zstd: () => zstd(TEXT),
    "zstd after a skippable frame": () => concatBytes([skippable, zstd(TEXT.slice(0, 9)), zstd(TEXT.slice(9))]),
  };

  test.for(Object.entries(FORMS))("%s gives its text", async ([, make]) => {
    expect(decodeText(uncompressed(make(), 2 ** 20))).toBe(TEXT);
    expect(await streamed(make(), 5000)).toBe(TEXT);
  });

  test.for(["gzip", "zstd"])("%s that is cut, changed or too large is refused", async (form) => {
    const bytes = new Uint8Array(FORMS[form]());
    for (const [damaged, code] of [
      [bytes.subarray(0, -1), "truncated"],
      [bytes.with(-1, bytes.at(-1) ^ 1), "malformed"],
    ]) {
      expect(thrownBy(() => uncompressed(damaged, 2 ** 20))).toMatchObject({ code });
      await expect(streamed(damaged, 5000)).rejects.toMatchObject({ code });
    }
    expect(thrownBy(() => uncompressed(bytes, TEXT.length - 1))).toMatchObject({ code: "limit" });
  });

  test("a magic number may come one byte at a time", async () => {
    expect(await streamed(zstd("main"), 1)).toBe("main");
  });

  test("gzip is undone without node:zlib too", () => {
    const bytes = FORMS["two gzip members"]();
    expect(decodeText(gunzipAtMost(bytes, 2 ** 20))).toBe(TEXT);
    expect(() => gunzipAtMost(bytes.subarray(0, -9), 2 ** 20)).toThrow("unexpected end");
  });

  test("a match may lie 100 MiB back", () => {
    const plain = new Uint8Array(101 * 2 ** 20);
    plain.set(randomFillSync(plain.subarray(0, 2 ** 20)), 100 * 2 ** 20);
    const packed = zstd(plain, "-1", "--long=27");
    expect(packed.length).toBeLessThan(1.5 * 2 ** 20);
    expect(equalBytes(uncompressed(packed, 2 ** 30), plain)).toBe(true);
  });
});
