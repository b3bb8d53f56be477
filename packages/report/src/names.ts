import type { FrameTable } from "@profkit/memprof-format";
import type { NameIndex, Names } from "./page-data.js";

/** How symbols become readable. */
export interface NameOptions {
  /** Gives a symbol's name in the source, or else the symbol. Without it, names stay mangled. */
  readonly demangle?: (symbol: string) => string;
}

// Control characters, and the marks that reverse the direction of the text after them.
const INVISIBLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const NAMES_A_REPORT = 1024;

/** Text from a file, with what would break a line or disguise it written as an escape. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function hexOf(hash: bigint): string {
  return `0x${hash.toString(16).padStart(16, "0")}`;
}

/** The symbol of a heap profile's frame or, if that is not known, its hash. */
export function frameSymbol(frames: FrameTable, row: number): string {
  return frames.source[row]?.name ?? hexOf(frames.guid[row]);
}

/** Numbers symbols, so that each is stored and demangled once. */
export class NameTable {
  private readonly indexes = new Map<string, NameIndex>();
  private readonly demangled = new Map<string, string>();

  /** `demangled` spares the work where it is done already. */
  add(symbol: string, demangled?: string): NameIndex {
    if (demangled !== undefined) this.demangled.set(symbol, demangled);
    const known = this.indexes.get(symbol);
    if (known !== undefined) return known;
    return this.indexes.set(symbol, this.indexes.size).size - 1;
  }

  finish({ demangle }: NameOptions, onProgress?: (done: number, total: number) => void): Names {
    const symbols = [...this.indexes.keys()];
    const demangled = symbols.map((symbol, index) => {
      if (index % NAMES_A_REPORT === 0) onProgress?.(index, symbols.length);
      return this.demangled.get(symbol) ?? demangle?.(symbol) ?? symbol;
    });
    return {
      demangled: demangled.map(visible),
      symbols: symbols.map((symbol, index) => (symbol === demangled[index] ? "" : visible(symbol))),
    };
  }
}
