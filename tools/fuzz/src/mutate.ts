import { isUtf8 } from "node:buffer";

/** Changes `bytes` at `offset`, in place or in a copy. `donor` is another input. */
type Mutation = (bytes: Buffer, offset: number, donor: Buffer) => Buffer;

const MAX_BYTES = 2 ** 20;
const NEARBY_BYTES = 64;
const BOUNDARIES = [0, 1, 4, 7, 8, 15, 16, 20, 24, 27, 30, 31, 32, 53, 63, 64].flatMap((bits) =>
  [-1n, 0n].map((step) => (1n << BigInt(bits)) + step),
);
const TOKENS = ["\n", "\r\n", " ", "\t", "\0", ..."-:#!@[]{},.*&'\"/", "0x", "__proto__", "constructor", "1e9", "é"];

function below(limit: number): number {
  return Math.floor(Math.random() * limit);
}

export function pick<Item>(items: readonly Item[]): Item {
  return items[below(items.length)];
}

function shortLength(): number {
  return 1 + below(pick([2, 8, 64, 512]));
}

function splice(bytes: Buffer, offset: number, removed: number, added: Buffer | string = ""): Buffer {
  return Buffer.concat([bytes.subarray(0, offset), Buffer.from(added), bytes.subarray(offset + removed)]);
}

function overwrite(bytes: Buffer, offset: number, patch: Buffer | number[]): Buffer {
  Buffer.from(patch).copy(bytes, offset);
  return bytes;
}

function pieceOf(bytes: Buffer, offset: number = below(bytes.length)): Buffer {
  return bytes.subarray(offset, offset + shortLength());
}

/** Lists and nests get their length and depth from this. */
function repeated(piece: Buffer): Buffer {
  return Buffer.alloc(piece.length * pick([1, 1, 2, 3, 10, 100, 20_000 >> Math.log2(piece.length)]), piece);
}

function writeInteger(bytes: Buffer, offset: number): Buffer {
  const width = pick([2, 4, 4, 8, 8]);
  const value = pick([pick(BOUNDARIES), pick(BOUNDARIES), BigInt(below(bytes.length)), -BigInt(below(64))]);
  const field = Array.from({ length: width }, (_, index) => Number((value >> BigInt(8 * index)) & 0xffn));
  return overwrite(bytes, below(4) ? offset - (offset % width) : offset, below(8) ? field : field.reverse());
}

function writeLeb128(bytes: Buffer, offset: number): Buffer {
  const field: number[] = [];
  let value = pick(BOUNDARIES);
  for (; value > 0x7fn; value >>= 7n) field.push(Number(value & 0x7fn) | 0x80);
  field.push(Number(value));
  return splice(bytes, offset, pick([1, field.length]), Buffer.from(field));
}

function replaceNumber(bytes: Buffer, offset: number): Buffer {
  const number = /(0x)?[\da-f]*\d[\da-f]*/.exec(bytes.toString("latin1", offset, offset + 256));
  if (!number) return bytes;
  const value = pick(BOUNDARIES);
  return splice(bytes, offset + number.index, number[0].length, pick([`${value}`, `${value}`, value.toString(16)]));
}

function lineAt(bytes: Buffer, offset: number): [start: number, end: number] {
  return [bytes.lastIndexOf("\n", offset) + 1, bytes.indexOf("\n", offset + 1) + 1 || bytes.length];
}

function changeLine(bytes: Buffer, offset: number, donor: Buffer): Buffer {
  const [start, end] = lineAt(bytes, offset);
  const foreign = donor.subarray(...lineAt(donor, below(donor.length)));
  return splice(
    bytes,
    start,
    pick([0, end - start]),
    pick([Buffer.alloc(0), foreign, repeated(bytes.subarray(start, end))]),
  );
}

const RESHAPING: readonly Mutation[] = [
  (bytes: Buffer, offset: number): Buffer => splice(bytes, offset, below(8) ? shortLength() : bytes.length),
  (bytes: Buffer, offset: number): Buffer => splice(bytes, offset, 0, repeated(pieceOf(bytes, offset))),
  (bytes: Buffer, offset: number, donor: Buffer): Buffer => overwrite(bytes, offset, pieceOf(donor)),
];

const BINARY: readonly Mutation[] = [
  ...RESHAPING,
  (bytes: Buffer, offset: number): Buffer => overwrite(bytes, offset, [bytes[offset] ^ (1 << below(8))]),
  (bytes: Buffer, offset: number): Buffer => overwrite(bytes, offset, [bytes[offset] + below(17) - 8]),
  (bytes: Buffer, offset: number): Buffer => overwrite(bytes, offset, [below(256)]),
  writeInteger,
  writeInteger,
  writeLeb128,
];

const TEXT: readonly Mutation[] = [
  ...RESHAPING,
  (bytes: Buffer, offset: number): Buffer => splice(bytes, offset, below(2), pick(TOKENS)),
  replaceNumber,
  replaceNumber,
  changeLine,
  changeLine,
];

/** A copy with a few changes, and where the last one is. They favour `focus`, where a change paid off before. */
export function mutate(original: Buffer, focus: number, donor: Buffer): { bytes: Buffer; focus: number } {
  const mutations = isUtf8(original) && !original.includes(0) && below(8) ? TEXT : BINARY;
  let bytes: Buffer = Buffer.from(original);
  let offset = focus;
  for (let left = pick([1, 1, 1, 2, 2, 4, 8]); left > 0 && bytes.length > 0; left--) {
    offset = below(2) ? below(bytes.length) : Math.abs(offset + below(2 * NEARBY_BYTES) - NEARBY_BYTES) % bytes.length;
    bytes = pick(mutations)(bytes, offset, donor).subarray(0, MAX_BYTES);
  }
  return { bytes, focus: offset };
}
