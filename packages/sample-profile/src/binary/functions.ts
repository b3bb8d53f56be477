import { type ElfSymbols, SymbolType } from "@profkit/elf-sections";
import { canonicalName } from "@profkit/llvm-support";
import { partitionPoint } from "@profkit/primitives";
import { EXTERNAL, type Image } from "./image.js";

/** The code of a function, or of one part of a function that was split. */
export interface FunctionRange {
  readonly start: number;
  readonly end: number;
  /** The function's names, without `.llvm.N`. Aliases, and functions that the linker folded, give several. */
  readonly names: string[];
  /** False for a split-off part. */
  readonly isEntry: boolean;
}

// What clang and BOLT call the parts. `f.cold.1` is not one: -hot-cold-split makes it a function of its own.
const PART_SUFFIX = /\.(cold(\.0)?|warm|eh|__part\.\d+)$/;

/** The functions of a binary, by code offset, from its symbol table. */
export class Functions {
  private readonly ranges: FunctionRange[];
  private readonly byName = new Map<string, FunctionRange[]>();

  constructor(symbols: ElfSymbols, image: Image) {
    const byStart = new Map<number, FunctionRange>();
    for (let row = 0; row < symbols.length; row++) {
      const isCode = symbols.type[row] === SymbolType.function || symbols.type[row] === SymbolType.none;
      const start = isCode && symbols.byteLength[row] > 0 ? image.offsetOfAddress(symbols.address[row]) : EXTERNAL;
      if (start === EXTERNAL) continue;
      const symbol = symbols.name(row);
      const whole = symbol.replace(PART_SUFFIX, "");
      const range = byStart.get(start) ?? {
        start,
        end: start + symbols.byteLength[row],
        names: [],
        isEntry: whole === symbol,
      };
      byStart.set(start, range);
      this.addName(range, canonicalName(whole));
    }
    this.ranges = [...byStart.values()].sort((a, b) => a.start - b.start);
  }

  at(offset: number): FunctionRange | undefined {
    const { ranges } = this;
    const range = ranges[partitionPoint(ranges.length, (index) => ranges[index].start <= offset) - 1];
    return range && offset < range.end ? range : undefined;
  }

  /** All the parts of the function that `range` is a part of. */
  partsOf(range: FunctionRange): readonly FunctionRange[] {
    return this.byName.get(range.names[0]) ?? [];
  }

  private addName(range: FunctionRange, name: string): void {
    range.names.push(name);
    const namesakes = this.byName.get(name);
    if (namesakes) namesakes.push(range);
    else this.byName.set(name, [range]);
  }
}
