import type { SymbolTable } from "./function-symbols.js";
import { GuidTable } from "./guid-table.js";

/** Finds function symbols by the GUID of their names. */
export class SymbolIndex {
  readonly symbols: SymbolTable;
  /** By the first symbol of a name that several have: all of them, in the symbol table's order. */
  readonly namesakes = new Map<number, number[]>();
  readonly #names: GuidTable;
  readonly #firstOfName: Int32Array;

  constructor(symbols: SymbolTable) {
    this.symbols = symbols;
    this.#names = new GuidTable(symbols.length);
    this.#firstOfName = new Int32Array(symbols.length);
    const names = this.#names.addAll(symbols.guids());
    for (let row = 0, nameCount = 0; row < symbols.length; row++) {
      if (names[row] === nameCount) this.#firstOfName[nameCount++] = row;
      const first = this.#firstOfName[names[row]];
      if (first !== row && !this.namesakes.get(first)?.push(row)) this.namesakes.set(first, [first, row]);
    }
  }

  /** The first symbol with each GUID, or -1. */
  getAll(guids: BigUint64Array): Int32Array {
    const rows = this.#names.getAll(guids);
    for (let i = 0; i < rows.length; i++) if (rows[i] >= 0) rows[i] = this.#firstOfName[rows[i]];
    return rows;
  }

  nameOf(guid: bigint): string | undefined {
    const name = this.#names.find(guid);
    return name < 0 ? undefined : this.symbols.name(this.#firstOfName[name]);
  }
}
