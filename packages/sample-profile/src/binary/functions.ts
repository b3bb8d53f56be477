import type { IndexedDwarf } from "@profkit/dwarf";
import { type ElfSymbols, SymbolType } from "@profkit/elf-sections";
import { canonicalName } from "@profkit/llvm-support";
import { decodeName, partitionPoint } from "@profkit/primitives";
import { EXTERNAL } from "./byte-kinds.js";
import type { Span } from "./code.js";
import type { Image } from "./image.js";

/** The code of a function, or of one part of a function that was split. */
export interface FunctionRange extends Span {
  /** The function's names, without `.llvm.N`. Aliases, and functions that the linker folded, give several. */
  readonly names: string[];
  /** False for a split-off part. */
  isEntry: boolean;
}

// What clang and BOLT call the parts. `f.cold.1` is not one: -hot-cold-split makes it a function of its own.
const PART_SUFFIX = /\.(cold(\.0)?|warm|eh|__part\.\d+)$/;

/** The functions of a binary, by code offset. */
export class Functions {
  /** By rising offset. */
  readonly ranges: readonly FunctionRange[];
  private readonly byName = new Map<string, FunctionRange[]>();

  constructor(ranges: Iterable<FunctionRange>) {
    this.ranges = [...ranges].sort((a, b) => a.start - b.start);
    for (const range of this.ranges) {
      for (const name of range.names) {
        const namesakes = this.byName.get(name);
        if (namesakes) namesakes.push(range);
        else this.byName.set(name, [range]);
      }
    }
  }

  at(offset: number): FunctionRange | undefined {
    const range = this.ranges[this.rowAt(offset)];
    return range && offset < range.end ? range : undefined;
  }

  /** The function that begins at an offset. */
  enteredAt(offset: number): FunctionRange | undefined {
    const range = this.at(offset);
    return range?.start === offset && range.isEntry ? range : undefined;
  }

  /** All the parts of the functions of a name. */
  named(name: string): readonly FunctionRange[] {
    return this.byName.get(name) ?? [];
  }

  /** Every part of each function that holds one of the offsets. */
  holding(offsets: Iterable<number>): Set<FunctionRange> {
    const found = new Set<FunctionRange>();
    const rising = new Int32Array([...offsets]).sort();
    for (let index = 0, passed = 0; index < rising.length; index++) {
      if (rising[index] < passed) continue;
      const row = this.rowAt(rising[index]);
      const range = this.ranges[row];
      if (row < 0 || rising[index] >= range.end) continue;
      if (!found.has(range)) for (const part of this.named(range.names[0])) found.add(part);
      passed = Math.min(range.end, this.ranges[row + 1]?.start ?? range.end);
    }
    return found;
  }

  /** The last range that starts at or before an offset. */
  private rowAt(offset: number): number {
    const { ranges } = this;
    return partitionPoint(ranges.length, (index) => ranges[index].start <= offset) - 1;
  }
}

export function functionsOfSymbols(symbols: ElfSymbols, image: Image): Functions {
  const byStart = new Map<number, FunctionRange>();
  visitCodeSymbols(symbols, image, (row, start) => {
    const symbol = decodeName(symbols.nameBytes(row));
    const whole = symbol.includes(".") ? symbol.replace(PART_SUFFIX, "") : symbol;
    const end = Math.min(start + symbols.byteLength[row], image.byteLength);
    const name = canonicalName(whole);
    const aliased = byStart.get(start);
    if (aliased) aliased.names.push(name);
    else byStart.set(start, { start, end, names: [name], isEntry: whole === symbol });
  });
  return new Functions(byStart.values());
}

/** Where several functions claim the same code, the first keeps it. */
export function functionsOfDwarf(dwarf: IndexedDwarf, symbols: ElfSymbols, image: Image): Functions {
  const described = dwarf.functionRanges();
  const byStart = new Map<number, FunctionRange>();
  for (let row = 0; row < described.length; row++) {
    const start = image.offsetOfAddress(described.start[row]);
    if (start === EXTERNAL || byStart.has(start)) continue;
    const end = Math.min(Number(described.end[row] - image.base), image.byteLength);
    const name = canonicalName(decodeName(described.name(row)));
    if (name !== "" && start < end) byStart.set(start, { start, end, names: [name], isEntry: false });
  }
  const functions = new Functions(byStart.values());
  // Of a function with several parts, the entry is the one whose symbol has the function's own name.
  visitCodeSymbols(symbols, image, (row, start) => {
    const range = byStart.get(start);
    if (!range) return;
    const [name] = range.names;
    range.isEntry ||= functions.named(name).length === 1 || canonicalName(decodeName(symbols.nameBytes(row))) === name;
  });
  return functions;
}

function visitCodeSymbols(symbols: ElfSymbols, image: Image, visit: (row: number, offset: number) => void): void {
  for (let row = 0; row < symbols.length; row++) {
    const isCode = symbols.type[row] === SymbolType.function || symbols.type[row] === SymbolType.none;
    const start = isCode && symbols.byteLength[row] > 0 ? image.offsetOfAddress(symbols.address[row]) : EXTERNAL;
    if (start !== EXTERNAL) visit(row, start);
  }
}
