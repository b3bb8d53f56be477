import { nameHashes } from "@profkit/llvm-support";
import { compareBytes, halvesOf, U64Index } from "@profkit/primitives";
import { rowsWhere } from "./columns.js";
import type { SymbolTable } from "./function-symbols.js";

const FEW_SYMBOLS = 4096;

/** Finds function symbols by the GUID of their names. Hashing is dear, so an index can cover only some symbols. */
export class SymbolIndex {
  readonly symbols: SymbolTable;
  /** By the first symbol of a name that several have: all of them, in the symbol table's order. */
  readonly namesakes = new Map<number, number[]>();
  readonly #firstByGuid: U64Index;

  /** Indexes every symbol, or at least `some` and all others of their names. */
  constructor(symbols: SymbolTable, some?: readonly number[]) {
    const rows =
      some && some.length <= FEW_SYMBOLS ? withNamesakes(symbols, some) : rowsWhere(symbols.length, () => true);
    this.symbols = symbols;
    this.#firstByGuid = new U64Index(rows.length);
    // In pieces, so that the views of the names die young.
    for (let start = 0; start < rows.length; start += FEW_SYMBOLS) this.#add(rows.slice(start, start + FEW_SYMBOLS));
  }

  /** The first symbol with that GUID, or -1. */
  get(low: number, high: number): number {
    return this.#firstByGuid.get(low, high);
  }

  nameOf(guid: bigint): string | undefined {
    const row = this.#firstByGuid.find(guid);
    return row < 0 ? undefined : this.symbols.name(row);
  }

  #add(rows: readonly number[]): void {
    const guids = halvesOf(nameHashes(rows.map((row) => this.symbols.storedName(row))));
    rows.forEach((row, i) => {
      const first = this.#firstByGuid.add(guids[2 * i], guids[2 * i + 1], row);
      if (first === row) return;
      if (!this.namesakes.has(first)) this.namesakes.set(first, [first]);
      this.namesakes.get(first)?.push(row);
    });
  }
}

function withNamesakes(symbols: SymbolTable, rows: readonly number[]): number[] {
  const namesBySketch = new Map<number, Uint8Array[]>();
  for (const name of rows.map((row) => symbols.nameBytes(row))) {
    namesBySketch.set(sketchOf(name), [...(namesBySketch.get(sketchOf(name)) ?? []), name]);
  }
  return rowsWhere(symbols.length, (row) => {
    const name = symbols.nameBytes(row);
    return namesBySketch.get(sketchOf(name))?.some((other) => compareBytes(name, other) === 0) ?? false;
  });
}

// Mangled names share long prefixes, so a cheap hash takes the length and the end.
function sketchOf(name: Uint8Array): number {
  let sketch = name.length;
  for (let i = Math.max(0, name.length - 8); i < name.length; i++)
    sketch = (Math.imul(sketch, 31) + name[i]) & 0xfffffff;
  return sketch;
}
