// The packages that have XXH64 are native, start asynchronously, or are many times slower. V8 turns
// `BigInt.asUintN(64, ...)` into machine arithmetic.
const PRIME_1 = 0x9e37_79b1_85eb_ca87n;
const PRIME_2 = 0xc2b2_ae3d_27d4_eb4fn;
const PRIME_3 = 0x1656_67b1_9e37_79f9n;
const PRIME_4 = 0x85eb_ca77_c2b2_ae63n;
const PRIME_5 = 0x27d4_eb2f_1656_67c5n;
const STRIPE_BYTES = 32;

/** XXH64 with seed 0. */
export function xxh64(bytes: Uint8Array): bigint {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = bytes.length - (bytes.length % STRIPE_BYTES);
  let hash = (at > 0 ? hashStripes(view, at) : PRIME_5) + BigInt(bytes.length);
  for (; at + 8 <= bytes.length; at += 8) {
    hash = rotate(hash ^ round(0n, view.getBigUint64(at, true)), 27n) * PRIME_1 + PRIME_4;
  }
  for (; at + 4 <= bytes.length; at += 4) {
    hash = rotate(hash ^ (BigInt(view.getUint32(at, true)) * PRIME_1), 23n) * PRIME_2 + PRIME_3;
  }
  for (; at < bytes.length; at++) hash = rotate(hash ^ (BigInt(bytes[at]) * PRIME_5), 11n) * PRIME_1;
  return fold(fold(fold(hash, 33n) * PRIME_2, 29n) * PRIME_3, 32n);
}

function hashStripes(view: DataView, byteLength: number): bigint {
  const lanes = BigUint64Array.of(PRIME_1 + PRIME_2, PRIME_2, 0n, -PRIME_1);
  for (let at = 0; at < byteLength; at += 8) {
    const lane = (at >>> 3) & 3;
    lanes[lane] = round(lanes[lane], view.getBigUint64(at, true));
  }
  const joined = rotate(lanes[0], 1n) + rotate(lanes[1], 7n) + rotate(lanes[2], 12n) + rotate(lanes[3], 18n);
  return lanes.reduce((hash, lane) => (hash ^ round(0n, lane)) * PRIME_1 + PRIME_4, joined);
}

function round(lane: bigint, input: bigint): bigint {
  const sum = BigInt.asUintN(64, lane + input * PRIME_2);
  return BigInt.asUintN(64, ((sum << 31n) | (sum >> 33n)) * PRIME_1);
}

function rotate(value: bigint, bits: bigint): bigint {
  const word = BigInt.asUintN(64, value);
  return BigInt.asUintN(64, word << bits) | (word >> (64n - bits));
}

function fold(value: bigint, bits: bigint): bigint {
  const word = BigInt.asUintN(64, value);
  return word ^ (word >> bits);
}
