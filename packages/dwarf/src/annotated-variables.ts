import { compareBytes } from "@profkit/primitives";
import { DW_AT, DW_TAG } from "./constants.js";
import type { DieReader } from "./die-reader.js";
import { EntryReader } from "./entry-reader.js";
import { VARIABLE_CELLS } from "./protocol.js";
import type { Sections } from "./sections.js";

/** Variables of one unit with their `DW_TAG_LLVM_annotation` values. A key is given by its index among those asked for. */
export interface AnnotatedVariables {
  readonly length: number;
  /**
   * `rowCells` for each variable. Cells 0 and 1 are the halves of its address, or 0 if it has no fixed one. Cell 2 is
   * where its function's entry lies, counted from `unitOffset`. Cell 3 has bit `key` set for a constant, whose halves
   * are at `4 + 2 * key`, and bit `16 + key` for a string. The cells of any other key mean nothing.
   */
  readonly cells: Uint32Array;
  readonly rowCells: number;
  readonly unitOffset: number;
  /** Call this before the same debug info is used for anything but this unit. */
  string(row: number, key: number): Uint8Array | undefined;
}

const MAX_KEYS = 16;

/** The binary's own sections, for the variables that are not of a split unit. */
export const stringSections: WeakMap<AnnotatedVariables, Sections> = new WeakMap();

/** Finds the variables that lie directly in a function and have an annotation with one of up to 16 keys. */
export function readAnnotatedVariables(entries: DieReader, keys: readonly Uint8Array[]): AnnotatedVariables {
  if (keys.length > MAX_KEYS) throw new RangeError(`at most ${MAX_KEYS} keys can be asked for`);
  const findKey = (key: Uint8Array): number => keys.findIndex((wanted) => compareBytes(key, wanted) === 0);
  const rowCells = VARIABLE_CELLS + 2 * keys.length;
  if (!(entries instanceof EntryReader)) return throughInterface(entries, findKey, rowCells);
  const { memory, unit } = entries;
  const longestKey = Math.max(0, ...keys.map((key) => key.length));
  memory.findKey = (owner, text): number => {
    const key = memory.shortString(owner, text, longestKey);
    return key ? findKey(key) : -1;
  };
  const { buffer } = memory.takeRows(memory.exports.annotatedVariables(memory.load(unit), keys.length));
  const [cells, texts] = [new Uint32Array(buffer), new Float64Array(buffer)];
  const variables: AnnotatedVariables = {
    ...{ length: cells.length / rowCells, cells, rowCells, unitOffset: unit.header.offset },
    string: (row, key) =>
      cells[rowCells * row + 3] & (1 << (MAX_KEYS + key))
        ? memory.string(unit, texts[(rowCells * row + VARIABLE_CELLS) / 2 + key])
        : undefined,
  };
  if (!unit.skeleton) stringSections.set(variables, unit.sections);
  return variables;
}

/** For a reader that the caller has implemented, and that the kernel therefore cannot see into. */
function throughInterface(
  entry: DieReader,
  findKey: (key: Uint8Array) => number,
  rowCells: number,
): AnnotatedVariables {
  const cells: number[] = [];
  const strings = new Map<number, Uint8Array>();
  const halves = (value: bigint): number[] => [0n, 32n].map((shift) => Number(BigInt.asUintN(32, value >> shift)));
  const parents: { tag: number; offset: number; address?: bigint; start?: number }[] = [];
  let unitOffset: number | undefined;
  while (entry.next()) {
    const { tag, depth, offset } = entry;
    unitOffset ??= offset;
    parents[depth] = { tag, offset, address: tag === DW_TAG.variable ? entry.address(DW_AT.location) : undefined };
    const [owner, variable] = [parents[depth - 2], parents[depth - 1]];
    if (tag !== DW_TAG.LLVM_annotation || variable?.tag !== DW_TAG.variable || owner?.tag !== DW_TAG.subprogram)
      continue;
    const key = findKey(entry.string(DW_AT.name) ?? new Uint8Array());
    if (key < 0) continue;
    const blank = new Array<number>(rowCells - 3).fill(0);
    variable.start ??= cells.push(...halves(variable.address ?? 0n), owner.offset - unitOffset, ...blank) - rowCells;
    const at = variable.start + VARIABLE_CELLS + 2 * key;
    const constant = entry.bigint(DW_AT.const_value);
    const text = constant === undefined ? entry.string(DW_AT.const_value) : undefined;
    if (constant !== undefined) [cells[at], cells[at + 1]] = halves(constant);
    if (text) strings.set(at, text);
    cells[variable.start + 3] |= (Number(constant !== undefined) | (Number(text !== undefined) << MAX_KEYS)) << key;
  }
  return {
    ...{ length: cells.length / rowCells, cells: Uint32Array.from(cells), rowCells, unitOffset: unitOffset ?? 0 },
    string: (row, key) => strings.get(rowCells * row + VARIABLE_CELLS + 2 * key),
  };
}
