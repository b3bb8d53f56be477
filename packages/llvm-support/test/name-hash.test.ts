import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { nameHash, nameHashes } from "../src/index.js";

test("names of every length hash as OpenSSL's MD5 does, alone and in batches", () => {
  const names = Array.from({ length: 1500 }, (_, i) =>
    Uint8Array.from({ length: (i * 37) % 301 }, (_, at) => (i + at * 131) & 255),
  );
  const expected = names.map((name) => createHash("md5").update(name).digest().readBigUInt64LE());
  expect([...nameHashes(names)]).toEqual(expected);
  expect(names.map(nameHash)).toEqual(expected);
});
