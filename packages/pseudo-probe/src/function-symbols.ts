import { type ElfFile, type ElfSymbols, SymbolType } from "@profkit/elf-sections";
import { halvesOf, partitionPoint } from "@profkit/primitives";
import { byU64, rowsWhere } from "./columns.js";

/** A binary's function symbols as columns, in the symbol table's order. */
export interface FunctionSymbols {
  readonly length: number;
  readonly address: BigUint64Array;
  readonly byteLength: Float64Array;
  /** False for a stripped file, which has at most its exported functions. */
  readonly isComplete: boolean;
  /** The full name, with any `.llvm.N` or `.cold`. */
  name(row: number): string;
  /** The row of a function whose code holds the address, or -1. Of several at one address it is the first. */
  containing(address: bigint): number;
}

const STB_LOCAL = 0;

export class SymbolTable implements FunctionSymbols {
  readonly length: number;
  readonly address: BigUint64Array;
  readonly byteLength: Float64Array;
  readonly isComplete: boolean;
  readonly #symbols: ElfSymbols;
  readonly #rows: readonly number[];
  #byAddress: number[] | undefined;

  /** `layout` gives the section addresses of a relocatable object. */
  constructor(elf: ElfFile, layout: BigUint64Array | undefined) {
    const symbols = elf.symbols();
    this.#symbols = symbols;
    this.#rows = rowsWhere(symbols.length, (row) => isFunction(elf, symbols, row));
    this.length = this.#rows.length;
    this.isComplete = elf.section(".symtab") !== undefined;
    this.address = new BigUint64Array(this.length);
    this.byteLength = new Float64Array(this.length);
    this.#rows.forEach((from, row) => {
      this.address[row] = symbols.address[from];
      if (layout) this.address[row] += layout[symbols.section[from]] ?? 0n;
      this.byteLength[row] = symbols.byteLength[from];
    });
  }

  name(row: number): string {
    return this.#symbols.name(this.#rows[row]);
  }

  nameBytes(row: number): Uint8Array {
    return this.#symbols.nameBytes(this.#rows[row]);
  }

  isLocal(row: number): boolean {
    return this.#symbols.binding[this.#rows[row]] === STB_LOCAL;
  }

  containing(address: bigint): number {
    this.#byAddress ??= rowsWhere(this.length, (row) => this.byteLength[row] > 0)
      .reverse()
      .sort(byU64(halvesOf(this.address)));
    const order = this.#byAddress;
    const row = order[partitionPoint(order.length, (i) => this.address[order[i]] <= address) - 1];
    return row !== undefined && address - this.address[row] < this.byteLength[row] ? row : -1;
  }
}

function isFunction(elf: ElfFile, { type, section, byteLength }: ElfSymbols, row: number): boolean {
  if (section[row] === 0) return false;
  // The parts of a split function have a size but, from older compilers, no type.
  if (type[row] === SymbolType.none) return byteLength[row] > 0 && elf.sections[section[row]]?.executable === true;
  return type[row] === SymbolType.function;
}
