import { type Cursor, type ObjectSymbols, SymbolColumns } from "@profkit/primitives";
import type { LoadCommands } from "./load-commands.js";

// An entry with any of the top three bits is a note for the debugger.
const STAB_AND_TYPE_MASK = 0xee;
const N_SECT = 0x0e;

export function readSymbols(
  { symbolTable, codeSections }: LoadCommands,
  pointerSize: 4 | 8,
  cursorAt: (byteOffset: number, byteLength: number) => Cursor,
): ObjectSymbols {
  const command = symbolTable?.seek(0);
  const [tableOffset, count, namesOffset, namesLength] = Array.from({ length: 4 }, () => command?.u32() ?? 0);
  const entrySize = 8 + pointerSize;
  const table = cursorAt(tableOffset, count * entrySize);
  const names = cursorAt(namesOffset, namesLength);
  const symbols = new SymbolColumns(count, (row) =>
    names.seek(table.seek(row * entrySize).u32(), "a symbol's name").cString(),
  );
  for (let row = 0; row < count; row++) {
    table.skip(4);
    const isDefined = (table.u8() & STAB_AND_TYPE_MASK) === N_SECT;
    const section = table.u8();
    table.skip(2);
    symbols.address[row] = table.word(pointerSize);
    if (!isDefined) continue;
    symbols.section[row] = section;
    if (codeSections.has(section)) symbols.type[row] = SymbolColumns.FUNCTION;
  }
  return symbols;
}
