import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { nameHash, nameHashes, nameHashesAt } from "../src/index.js";

test("names of every length hash as OpenSSL's MD5 does, alone and in batches", () => {
  const names = Array.from({ length: 1500 }, (_, i) =>
    Uint8Array.from({ length: (i * 37) % 301 }, (_, at) => (i + at * 131) & 255),
  );
  const expected = names.map((name) => createHash("md5").update(name).digest().readBigUInt64LE());
  expect([...nameHashes(names)]).toEqual(expected);
  expect(names.map(nameHash)).toEqual(expected);
});

test("the strings of a table hash alike, in any order and from any byte", () => {
  const table = Buffer.from(
    Array.from({ length: 1500 }, (_, i) => `f${i}`.repeat(i % 500 === 7 ? 900 : i % 9)).join("\0"),
  );
  const starts = [...table.keys()].filter((at) => at === 0 || table[at - 1] === 0);
  const offsets = Uint32Array.from([...starts, ...starts.toReversed(), 3, 3, table.length - 1, table.length]);
  const stringAt = (at) => table.subarray(at, table.includes(0, at) ? table.indexOf(0, at) : undefined);
  expect([...nameHashesAt(table, offsets)]).toEqual(Array.from(offsets, (at) => nameHash(stringAt(at))));
});
