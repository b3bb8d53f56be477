import { checkSameBuild } from "@profkit/binary";
import { hasDwarf, type IndexedDwarf, openDwarf } from "@profkit/dwarf";
import { type ElfFile, type ElfSymbols, SymbolType } from "@profkit/elf-sections";
import { compareBytes, encodeText, FormatError } from "@profkit/primitives";
import { hasProbes, openProbes, type ProbeReader } from "@profkit/pseudo-probe";
import { Code, type Span } from "./code.js";
import { type FunctionRange, type Functions, functionsOfDwarf, functionsOfSymbols } from "./functions.js";
import { Image } from "./image.js";
import type { X86Decoder } from "./instructions.js";
import { Probes } from "./probes.js";
import { SourceLines } from "./source-lines.js";

/** Options of {@link openProfiledBinary}. */
export interface ProfiledBinaryOptions {
  /** For a stripped binary: the unstripped one or its debug file, with the symbols, the DWARF and perhaps the probes. */
  readonly symbolFile?: ElfFile;
  /** What the profile's counts belong to. By default probes if the binary has any, and otherwise lines. */
  readonly basis?: "probes" | "lines";
  /** Opens the binary's DWARF when it is first needed. By default that is the symbol file's own, with no split units. */
  readonly openDwarf?: () => IndexedDwarf;
  /** With probes, `false` takes the functions from DWARF and not from the symbol table. */
  readonly functionsFromSymbols?: boolean;
  /** @deprecated It is not called: the library decodes x86 itself. */
  readonly x86Decoder?: X86Decoder;
}

const FS_DISCRIMINATOR_SYMBOL = encodeText("__llvm_fs_discriminator__");

/** A linked ELF file with pseudo probes or debug info, made ready for generating profiles. */
export interface ProfiledBinary {
  /** The GNU build id. */
  readonly buildId: Uint8Array | undefined;
  /** @internal */
  readonly parts: BinaryParts;
}

/**
 * Opens a binary for any number of profiles. Code, probes and lines are decoded only for the functions that were
 * sampled, so its files must stay open while the result is in use.
 */
export function openProfiledBinary(elf: ElfFile, options: ProfiledBinaryOptions = {}): ProfiledBinary {
  return { buildId: elf.buildId, parts: new BinaryParts(elf, options) };
}

export class BinaryParts {
  readonly image: Image;
  readonly code: Code;
  readonly functions: Functions;
  readonly isPositionIndependent: boolean;
  readonly hasFsDiscriminators: boolean;
  private readonly symbols: ElfSymbols;
  private readonly probeReader: ProbeReader | undefined;
  private readonly openDwarf: () => IndexedDwarf;
  private openedDwarf: IndexedDwarf | undefined;

  constructor(elf: ElfFile, options: ProfiledBinaryOptions) {
    const { symbolFile = elf, functionsFromSymbols = true } = options;
    checkSameBuild(elf, symbolFile);
    const probeFile = hasProbes(elf) ? elf : symbolFile;
    const { basis = hasProbes(probeFile) ? "probes" : "lines" } = options;
    this.probeReader = basis === "probes" ? openProbes(probeFile, { symbolFile }) : undefined;
    this.openDwarf = options.openDwarf ?? ((): IndexedDwarf => ownDwarf(symbolFile));
    this.image = new Image(elf);
    const symbols = symbolsOf(symbolFile);
    this.symbols = symbols;
    this.code = new Code(elf, symbols, this.image);
    this.functions =
      basis === "probes" && functionsFromSymbols
        ? functionsOfSymbols(symbols, this.image)
        : functionsOfDwarf(this.dwarf, symbols, this.image);
    this.isPositionIndependent = elf.type !== "executable";
    this.hasFsDiscriminators = hasSymbol(symbols, FS_DISCRIMINATOR_SYMBOL);
  }

  get usesProbes(): boolean {
    return this.probeReader !== undefined;
  }

  get dwarf(): IndexedDwarf {
    this.openedDwarf ??= this.openDwarf();
    return this.openedDwarf;
  }

  /**
   * The probes of some functions, or `undefined` if the basis is lines. An inlinee that has lost its inline context is
   * a top-level record in its caller's code. llvm-profgen counts it only if its own copy is among the functions too,
   * and without `keepDetached` so does this.
   */
  decodeProbes(functions: ReadonlySet<FunctionRange>, keepDetached: boolean): Probes | undefined {
    if (!this.probeReader) return undefined;
    const owners = new Set([...functions].flatMap(({ names }) => names.flatMap(withShorterNames)));
    const { base } = this.image;
    const ranges = Array.from(functions, ({ start, end }) => ({
      start: base + BigInt(start),
      end: base + BigInt(end),
    }));
    const isWanted = (name: string): boolean => keepDetached || owners.has(name);
    return new Probes(this.probeReader.decode({ ranges }), this.image, this.code, isWanted);
  }

  /** A name for each function: the one in DWARF, since the symbol table has its aliases too. */
  functionNames(): string[] {
    const described = this.usesProbes ? functionsOfDwarf(this.dwarf, this.symbols, this.image) : this.functions;
    const others = this.functions.ranges.filter(({ start }) => !described.at(start));
    return [...new Set([...described.ranges, ...others].map(({ names }) => names[0]))];
  }

  /** The function at an offset, by the symbol table, which also has those with no debug info. */
  symbolAt(offset: number): string | undefined {
    return functionsOfSymbols(this.symbols, this.image).at(offset)?.names[0];
  }

  /** With probes as the basis, this has only the scopes. */
  decodeLines(functions: Iterable<Span>): SourceLines {
    return new SourceLines(this.dwarf, this.image, this.code, functions, !this.usesProbes);
  }
}

function ownDwarf(file: ElfFile): IndexedDwarf {
  if (hasDwarf(file)) return openDwarf(file);
  throw new FormatError({
    code: "missing",
    message: "the binary has no debug info",
    remedy: "Compile with -g or -gline-tables-only, and -fdebug-info-for-profiling.",
  });
}

function symbolsOf(file: ElfFile): ElfSymbols {
  if (file.section(".symtab")) return file.symbols();
  throw new FormatError({
    code: "missing",
    message: "the symbol table has been stripped",
    remedy: "Give the unstripped binary, or its debug file.",
    remedyCode: "debug-binary",
  });
}

// The parts of a coroutine, such as `f.resume`, hold the records of `f`.
function withShorterNames(name: string): string[] {
  if (!name.includes(".")) return [name];
  return name.split(".").map((_, index, parts) => parts.slice(0, index + 1).join("."));
}

function hasSymbol(symbols: ElfSymbols, name: Uint8Array): boolean {
  for (let row = 0; row < symbols.length; row++) {
    if (symbols.type[row] !== SymbolType.function && compareBytes(symbols.nameBytes(row), name) === 0) return true;
  }
  return false;
}
