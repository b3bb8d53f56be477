import { compareBytes } from "@profkit/primitives";
import { DW_AT, DW_TAG } from "./constants.js";
import type { DieReader } from "./die-reader.js";
import { EntryReader } from "./entry-reader.js";
import { VARIABLE_CELLS } from "./protocol.js";

/** Variables of one unit with their `DW_TAG_LLVM_annotation` values. A key is given by its index among those asked for. */
export interface AnnotatedVariables {
  readonly length: number;
  /** The offset of the function's entry. */
  subprogram(row: number): number;
  /** 0 if it has no fixed one. */
  address(row: number): bigint;
  /** Whether it has an annotation with the key. */
  has(row: number, key: number): boolean;
  /** As 64 unsigned bits. */
  constant(row: number, key: number): bigint | undefined;
  /** Call this before the same debug info is used for anything but this unit. */
  string(row: number, key: number): Uint8Array | undefined;
}

// A row has a bit for each key that holds a constant and, above those, for each that holds a string.
const MAX_KEYS = 16;

/** Finds the variables that lie directly in a function and have an annotation with one of up to 16 keys. */
export function readAnnotatedVariables(entries: DieReader, keys: readonly Uint8Array[]): AnnotatedVariables {
  if (keys.length > MAX_KEYS) throw new RangeError(`at most ${MAX_KEYS} keys can be asked for`);
  const findKey = (key: Uint8Array): number => keys.findIndex((wanted) => compareBytes(key, wanted) === 0);
  if (!(entries instanceof EntryReader)) return throughInterface(entries, findKey);
  const { memory, unit } = entries;
  memory.findKey = findKey;
  const { buffer } = memory.takeRows(memory.exports.annotatedVariables(memory.load(unit), keys.length));
  const [cells, words, floats] = [new Uint32Array(buffer), new BigUint64Array(buffer), new Float64Array(buffer)];
  const firstValue = VARIABLE_CELLS / 2;
  const width = firstValue + keys.length;
  return {
    length: words.length / width,
    address: (row) => words[width * row],
    has: (row, key) => (cells[2 * width * row + 3] & (((1 << MAX_KEYS) | 1) << key)) !== 0,
    subprogram: (row) => unit.header.offset + cells[2 * width * row + 2],
    constant: (row, key) =>
      cells[2 * width * row + 3] & (1 << key) ? words[width * row + firstValue + key] : undefined,
    string: (row, key) =>
      cells[2 * width * row + 3] & (1 << (MAX_KEYS + key))
        ? memory.string(unit, floats[width * row + firstValue + key])
        : undefined,
  };
}

/** For a reader that the caller has implemented, and that the kernel therefore cannot see into. */
function throughInterface(entry: DieReader, findKey: (key: Uint8Array) => number): AnnotatedVariables {
  const rows: { subprogram: number; address: bigint; constants: bigint[]; strings: (Uint8Array | undefined)[] }[] = [];
  const parents: { tag: number; offset: number; address?: bigint; row?: number }[] = [];
  while (entry.next()) {
    const { tag, depth, offset } = entry;
    parents[depth] = { tag, offset, address: tag === DW_TAG.variable ? entry.address(DW_AT.location) : undefined };
    const [owner, variable] = [parents[depth - 2], parents[depth - 1]];
    if (tag !== DW_TAG.LLVM_annotation || variable?.tag !== DW_TAG.variable || owner?.tag !== DW_TAG.subprogram)
      continue;
    const key = findKey(entry.string(DW_AT.name) ?? new Uint8Array());
    if (key < 0) continue;
    variable.row ??=
      rows.push({ subprogram: owner.offset, address: variable.address ?? 0n, constants: [], strings: [] }) - 1;
    const constant = entry.bigint(DW_AT.const_value);
    if (constant === undefined) rows[variable.row].strings[key] = entry.string(DW_AT.const_value);
    else rows[variable.row].constants[key] = BigInt.asUintN(64, constant);
  }
  return {
    length: rows.length,
    subprogram: (row) => rows[row].subprogram,
    address: (row) => rows[row].address,
    has: (row, key) => (rows[row].constants[key] ?? rows[row].strings[key]) !== undefined,
    constant: (row, key) => rows[row].constants[key],
    string: (row, key) => rows[row].strings[key],
  };
}
