import { halvesOf, U64Index } from "@profkit/primitives";
import type { SymbolTable } from "./function-symbols.js";

/** Finds function symbols by the GUID of their names. */
export class SymbolIndex {
  readonly symbols: SymbolTable;
  /** By the first symbol of a name that several have: all of them, in the symbol table's order. */
  readonly namesakes = new Map<number, number[]>();
  readonly #firstByGuid: U64Index;

  constructor(symbols: SymbolTable) {
    const guids = halvesOf(symbols.guids());
    this.symbols = symbols;
    this.#firstByGuid = new U64Index(symbols.length);
    for (let row = 0; row < symbols.length; row++) {
      const first = this.#firstByGuid.add(guids[2 * row], guids[2 * row + 1], row);
      if (first !== row && !this.namesakes.get(first)?.push(row)) this.namesakes.set(first, [first, row]);
    }
  }

  /** The first symbol with that GUID, or -1. */
  get(low: number, high: number): number {
    return this.#firstByGuid.get(low, high);
  }

  nameOf(guid: bigint): string | undefined {
    const row = this.#firstByGuid.find(guid);
    return row < 0 ? undefined : this.symbols.name(row);
  }
}
