// Files of the versions and targets that no compiler at hand writes. Nothing here comes from the code under test.
import { createHash } from "node:crypto";

const md5 = (name) => createHash("md5").update(name).digest().readBigUInt64LE();
const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 7)]);

function encoder(littleEndian) {
  return (size, ...values) =>
    Buffer.concat(
      values.map((value) => {
        const bytes = Buffer.from(
          BigInt.asUintN(8 * size, BigInt(value))
            .toString(16)
            .padStart(2 * size, "0"),
          "hex",
        );
        return littleEndian ? bytes.reverse() : bytes;
      }),
    );
}

/** What {@link handBuiltRaw} and {@link handBuiltIndexed} hold, as the fields of a text profile. */
export const CALLER = "caller 4660 2 7 4294967301";
export const CALLER_SITES = "1 0 1 1 callee:6";
export const CALLEE = "callee 81985529216486895 1 6";

export function handBuiltRaw({ version, pointerSize, littleEndian, firstCounter = 7n }) {
  const int = encoder(littleEndian);
  const since = (first, ...items) => (version >= first ? items : []);
  const [data, counters, code] = [0x5000, 0x4000, 0x1000];
  const record = (name, hash, counterIndex, counterCount, address, sites, recordAddress) => {
    const counterPointer = counters + 8 * counterIndex - (version >= 8 ? recordAddress : 0);
    return padded(
      Buffer.concat([
        int(8, md5(name), hash),
        int(pointerSize, counterPointer, ...since(11, 0), ...since(9, 0), address, 0),
        int(4, counterCount),
        int(2, sites, 0, ...since(10, 0, 0)),
        int(4, ...since(9, 0)),
      ]),
    );
  };
  const caller = record("caller", 4660, 0, 2, code, 1, data);
  const callee = record("callee", 81985529216486895n, 2, 1, code + 64, 0, data + caller.length);
  const names = Buffer.from("\x0d\x00callee\x01caller");
  const ids = version >= 6 ? Buffer.concat([int(8, 8), Buffer.from("build-id")]) : Buffer.alloc(0);
  const header = int(
    8,
    pointerSize === 8 ? 0xff6c70726f667281n : 0xff6c70726f665281n,
    BigInt(version) | (1n << 56n),
    ...since(7, ids.length),
    ...[2, ...since(5, 0), 3, ...since(5, 0), ...since(9, 0, 0), ...since(11, 0, 0, 0), names.length],
    ...[
      version >= 8 ? BigInt.asUintN(8 * pointerSize, BigInt(counters - data)) : counters,
      ...since(9, 0),
      0x6000,
      ...since(10, 0, 0),
      version >= 10 ? 2 : 1,
    ],
    ...(version === 6 ? [ids.length] : []),
  );
  const values = Buffer.concat([int(4, 40, 1, 0, 1), padded(int(1, 1)), int(8, code + 64, 6)]);
  return new Uint8Array(
    Buffer.concat([header, ids, caller, callee, int(8, firstCounter, 2n ** 32n + 5n, 6), padded(names), values]),
  );
}

/** Versions 1 to 6, with both names in one bucket. */
export function handBuiltIndexed(version) {
  const int = encoder(true);
  const item = (name, hash, counters, values) => {
    const data = Buffer.concat([
      int(8, hash, ...(version >= 2 ? [counters.length] : []), ...counters),
      ...(version >= 3 ? values : []),
    ]);
    return Buffer.concat([int(8, md5(name), name.length, data.length), Buffer.from(name), data]);
  };
  const summary = version >= 4 ? int(8, 6, 0, 2, 3, 7, 7, 7, 7) : Buffer.alloc(0);
  const bucket = padded(
    Buffer.concat([
      int(2, 2),
      item("caller", 4660, [7, 2n ** 32n + 5n], [int(4, 40, 1, 0, 1), padded(int(1, 1)), int(8, md5("callee"), 6)]),
      item("callee", 81985529216486895n, [6], [int(4, 8, 0)]),
    ]),
  );
  const start = 40 + summary.length;
  const header = int(8, 0x8169666f72706cffn, version, 0, 0, start + bucket.length);
  return new Uint8Array(Buffer.concat([header, summary, bucket, int(8, 1, 2, start)]));
}
