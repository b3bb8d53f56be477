import type { BinaryObject } from "@profkit/binary";
import { type ElfFile, type ElfSymbols, SymbolType } from "@profkit/elf-sections";
import { nameHashes, nameHashesAt } from "@profkit/llvm-support";
import { decodeText, halvesOf, type ObjectSymbols, partitionPoint } from "@profkit/primitives";
import { byU64, rowsWhere } from "./columns.js";
import { numberedSections } from "./probe-sections.js";

/** A binary's function symbols as columns, in the symbol table's order. */
export interface FunctionSymbols {
  readonly length: number;
  readonly address: BigUint64Array;
  readonly byteLength: Float64Array;
  /** False for a stripped file, which has at most its exported functions. */
  readonly isComplete: boolean;
  /** The full name, with any `.llvm.N` or `.cold`, but without the underscore that Mach-O and 32-bit Windows add. */
  name(row: number): string;
  /** The row of a function whose code holds the address, or -1. Of several at one address it is the first. */
  containing(address: bigint): number;
}

/** The rows of a symbol table that are functions. */
interface FunctionRows {
  readonly symbols: ObjectSymbols & Pick<ElfSymbols, "nameTable">;
  readonly rows: readonly number[];
  readonly byteLength: Float64Array;
  readonly isComplete: boolean;
  readonly binding?: Uint8Array;
}

const STB_LOCAL = 0;
const UNDERSCORE = 0x5f;
// Mach-O's assembler names the start of each section so.
const SECTION_LABEL = /^ltmp\d+$/;

export class SymbolTable implements FunctionSymbols {
  readonly length: number;
  readonly address: BigUint64Array;
  readonly byteLength: Float64Array;
  readonly isComplete: boolean;
  readonly #functions: FunctionRows;
  readonly #addsUnderscore: boolean;
  #byAddress: number[] | undefined;

  /** `layout` gives the section addresses of a relocatable object. */
  constructor(object: BinaryObject, layout: BigUint64Array | undefined) {
    this.#functions = object.format === "elf" ? elfFunctions(object) : unsizedFunctions(object);
    this.#addsUnderscore = object.format === "macho" || (object.format === "coff" && object.architecture === "i386");
    const { symbols, rows, byteLength, isComplete } = this.#functions;
    const sections = numberedSections(object);
    this.length = rows.length;
    this.isComplete = isComplete;
    this.address = new BigUint64Array(rows.length);
    this.byteLength = byteLength;
    rows.forEach((from, row) => {
      const number = symbols.section[from];
      this.address[row] = symbols.address[from];
      if (layout && sections[number])
        this.address[row] += layout[number] - (object.format === "elf" ? 0n : sections[number].address);
    });
  }

  name(row: number): string {
    return decodeText(this.nameBytes(row));
  }

  /** As the function's descriptor has it. */
  nameBytes(row: number): Uint8Array {
    const name = this.storedName(row);
    return this.#addsUnderscore && name[0] === UNDERSCORE ? name.subarray(1) : name;
  }

  /** As the symbol table has it, which is what a sentinel hashes. */
  storedName(row: number): Uint8Array {
    return this.#functions.symbols.nameBytes(this.#functions.rows[row]);
  }

  /** The GUID of each `storedName`. */
  guids(): BigUint64Array {
    const { symbols, rows } = this.#functions;
    const { nameTable } = symbols;
    if (!nameTable || rows.length === 0) return nameHashes(rows.map((row) => symbols.nameBytes(row)));
    const offsets = new Uint32Array(rows.length);
    let last = 0;
    for (let row = 0; row < rows.length; row++) {
      offsets[row] = nameTable.offsets[rows[row]];
      if (offsets[row] > offsets[last]) last = row;
    }
    // This throws if any name runs past the table.
    this.storedName(last);
    return nameHashesAt(nameTable.bytes, offsets);
  }

  isLocal(row: number): boolean {
    return this.#functions.binding?.[this.#functions.rows[row]] === STB_LOCAL;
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

function elfFunctions(elf: ElfFile): FunctionRows {
  const symbols = elf.symbols();
  const rows = rowsWhere(symbols.length, (row) => isFunction(elf, symbols, row));
  const byteLength = new Float64Array(rows.length).map((_, i) => symbols.byteLength[rows[i]]);
  return { symbols, rows, byteLength, isComplete: elf.section(".symtab") !== undefined, binding: symbols.binding };
}

/** Only ELF's symbols have sizes. Elsewhere a function reaches to the next one, or to its section's end. */
function unsizedFunctions(object: BinaryObject): FunctionRows {
  const symbols = object.symbols();
  const { address, section, type } = symbols;
  const sections = numberedSections(object);
  const rows = rowsWhere(
    symbols.length,
    (row) =>
      type[row] === SymbolType.function &&
      sections[section[row]] !== undefined &&
      !SECTION_LABEL.test(symbols.name(row)),
  );
  const byAddress = byU64(halvesOf(address));
  const lastFirst = [...rows.keys()].sort((a, b) => section[rows[b]] - section[rows[a]] || byAddress(rows[b], rows[a]));
  const byteLength = new Float64Array(rows.length);
  let [later, end] = [-1, 0n];
  for (const i of lastFirst) {
    const row = rows[i];
    const holder = sections[section[row]];
    if (holder && section[row] !== section[later]) end = holder.address + BigInt(holder.byteLength);
    else if (address[row] !== address[later]) end = address[later];
    byteLength[i] = Math.max(0, Number(end - address[row]));
    later = row;
  }
  return { symbols, rows, byteLength, isComplete: rows.length > 0 };
}

function isFunction(elf: ElfFile, { type, section, byteLength }: ElfSymbols, row: number): boolean {
  if (section[row] === 0) return false;
  // The parts of a split function have a size but, from older compilers, no type.
  if (type[row] === SymbolType.none) return byteLength[row] > 0 && elf.sections[section[row]]?.executable === true;
  return type[row] === SymbolType.function;
}
