import { type ByteSource, type ObjectSymbols, SymbolColumns } from "@profkit/primitives";
import { cursorAt, type Header } from "./header.js";
import type { Names } from "./names.js";
import type { CoffSection } from "./sections.js";

const VALUE_AT = 8;
const COMPLEX_TYPE_MASK = 0xf0;
const FUNCTION_TYPE = 0x20;

/** One row for each entry, so that a row is the index which relocations use. An auxiliary entry's row is empty. */
export function readSymbols(
  source: ByteSource,
  { symbolTableOffset, symbolCount, symbolSize }: Header,
  names: Names,
  sections: readonly CoffSection[],
): ObjectSymbols {
  const count = symbolTableOffset === 0 ? 0 : symbolCount;
  const table = cursorAt(source, symbolTableOffset, count * symbolSize);
  const isSymbol = new Uint8Array(count);
  const symbols = new SymbolColumns(count, (row) =>
    isSymbol[row] ? names.ofSymbol(table.seek(row * symbolSize)) : new Uint8Array(),
  );
  for (let row = 0; row < count; row++) {
    const value = table.seek(row * symbolSize + VALUE_AT).u32();
    const number = symbolSize === 20 ? table.u32() : table.u16();
    // Absolute and debugging symbols have negative numbers, which lie past the last section here.
    const section: CoffSection | undefined = sections[number - 1];
    isSymbol[row] = 1;
    symbols.address[row] = (section?.address ?? 0n) + BigInt(value);
    symbols.section[row] = section ? number : 0;
    if ((table.u16() & COMPLEX_TYPE_MASK) === FUNCTION_TYPE) symbols.type[row] = SymbolColumns.FUNCTION;
    table.skip(1, "the storage class");
    row += table.u8();
  }
  return symbols;
}
