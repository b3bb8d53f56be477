import { spawnSync } from "node:child_process";
import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { expectOnlyFormatErrors, lacks, scratchFolder, thrownBy } from "@profkit/testing";
import { describe, expect, test } from "vitest";
import { compressZlib, decompress, decompressZstdFile } from "../src/compression.js";
import { decodeText, encodeText, equalBytes, TextLines, toByteSource } from "../src/index.js";
import { inflateAtMost } from "../src/inflate.js";
import { openFile } from "../src/node.js";

describe("sources", () => {
  test("a closed file never stands for the next one that is opened", () => {
    const closed = openFile(new URL(import.meta.url));
    closed.close();
    const next = openFile(new URL(import.meta.url));
    expect(() => closed.read(0, 6)).toThrow("closed");
    closed.close();
    expect(decodeText(next.read(0, 6))).toBe("import");
    next.close();
  });

  test("a file is read by position beyond 4 GiB", () => {
    const path = join(scratchFolder(), "sparse");
    const descriptor = openSync(path, "w");
    writeSync(descriptor, "end", 5 * 2 ** 30);
    closeSync(descriptor);
    const file = openFile(path);
    expect(decodeText(file.read(5 * 2 ** 30, 3))).toBe("end");
    expect(thrownBy(() => file.read(5 * 2 ** 30, 4))).toMatchObject({ code: "truncated" });
    expect(thrownBy(() => file.read(0, file.byteLength))).toMatchObject({ code: "limit" });
    file.close();
  });

  test("bytes are not copied", () => {
    const bytes = new Uint8Array(8);
    expect(toByteSource(bytes).read(2, 4).buffer).toBe(bytes.buffer);
  });
});

describe("compression", () => {
  const plain = encodeText("counter ".repeat(50));
  const zlib = new Uint8Array(deflateSync(plain));
  // One frame of one block that repeats "x" 300 times.
  const zstd = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0x60, 44, 0, 0x63, 0x09, 0, 0x78);

  test("zlib works both ways, also without node:zlib", () => {
    expect(decompress("zlib", zlib, plain.length)).toEqual(plain);
    expect(inflateAtMost(zlib, plain.length)).toEqual(plain);
    expect(() => inflateAtMost(zlib, plain.length - 1)).toThrow("more than");
    expect(() => inflateAtMost(zlib.subarray(0, -1), plain.length)).toThrow();
    expect(new Uint8Array(inflateSync(compressZlib(plain, 9)))).toEqual(plain);
  });

  test("zstd frames join", () => {
    expect(decodeText(decompress("zstd", Uint8Array.of(...zstd, ...zstd), 600))).toBe("x".repeat(600));
  });

  test.skipIf(lacks("zstd"))("zstd's checksum is checked, at every length of tail", () => {
    for (const length of [0, 1, 4, 7, 8, 31, 32, 45, 64, 300_001]) {
      const input = Uint8Array.from({ length }, (_, index) => (index * index) >> 3);
      for (const flags of [[], [`--stream-size=${length}`]]) {
        const packed = new Uint8Array(spawnSync("zstd", flags, { input }).stdout);
        expect(equalBytes(decompressZstdFile(packed, length), input)).toBe(true);
        expect(() => decompressZstdFile(packed.with(-1, packed.at(-1) ^ 1), length)).toThrow("checksum");
      }
    }
  });

  test("a zstd window of 1 GiB is refused", () => {
    expect(() => decompressZstdFile(Uint8Array.of(...zstd.slice(0, 4), 0, 20 << 3, ...zstd.slice(7)), 300)).toThrow(
      "window",
    );
  });

  test.each([
    [plain.length - 1, "malformed"],
    [plain.length + 1, "malformed"],
    [2 ** 31, "limit"],
  ])("a stated size of %d is %s", (size, code) => {
    expect(thrownBy(() => decompress("zlib", zlib, size, { byteOffset: 7 }))).toMatchObject({ code, byteOffset: 7 });
  });

  test("damage only gives a FormatError", () => {
    expectOnlyFormatErrors(zlib, (damaged) => decompress("zlib", damaged, plain.length));
    expectOnlyFormatErrors(zstd, (damaged) => decompress("zstd", damaged, 300));
  });
});

describe("TextLines", () => {
  function linesOf(text) {
    const found = [];
    for (const lines = new TextLines(encodeText(text)); lines.next(); )
      found.push([lines.line, decodeText(lines.bytes())]);
    return found;
  }

  test.each(["é\n\n b\n", "\ufeffé \r\n\t\r\n b", "é\r\r b\r\r"])("reads %j as a clean file", (text) => {
    expect(linesOf(text)).toEqual([
      [1, "é"],
      [3, " b"],
    ]);
  });

  test("names UTF-16 as the cause", () => {
    expect(() => new TextLines(Buffer.from("\ufeffa", "utf16le"))).toThrow("UTF-16");
  });
});
