import { type ElfFile, type ElfSymbols, SymbolType } from "@profkit/elf-sections";
import { compareBytes, encodeText, FormatError } from "@profkit/primitives";
import { hasProbes, openProbes, type ProbeReader } from "@profkit/pseudo-probe";
import { Code } from "./code.js";
import { type FunctionRange, Functions } from "./functions.js";
import { Image } from "./image.js";
import type { X86Decoder } from "./instructions.js";
import { Probes } from "./probes.js";

/** Options of {@link openProfiledBinary}. */
export interface ProfiledBinaryOptions {
  /** For a stripped binary: the unstripped one or its debug file, with the symbols and perhaps the probes. */
  readonly symbolFile?: ElfFile;
  /** Required if `needsX86Decoder(elf)`. */
  readonly x86Decoder?: X86Decoder;
}

const FS_DISCRIMINATOR_SYMBOL = encodeText("__llvm_fs_discriminator__");

/** A linked ELF file with pseudo probes, made ready for generating profiles. */
export interface ProfiledBinary {
  /** The GNU build id. */
  readonly buildId: Uint8Array | undefined;
  /** @internal */
  readonly parts: BinaryParts;
}

/**
 * Opens a binary for any number of profiles. Code and probes are decoded only for the functions that were sampled, so
 * its files must stay open while the result is in use.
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
  private readonly reader: ProbeReader;

  constructor(elf: ElfFile, { symbolFile = elf, x86Decoder }: ProfiledBinaryOptions) {
    if (elf.buildId && symbolFile.buildId && compareBytes(elf.buildId, symbolFile.buildId) !== 0) {
      throw new FormatError({ code: "mismatch", message: "the file with the symbols has another build id" });
    }
    this.reader = openProbes(hasProbes(elf) ? elf : symbolFile, { symbolFile });
    this.image = new Image(elf);
    if (!symbolFile.section(".symtab")) {
      throw new FormatError({
        code: "missing",
        message: "the symbol table has been stripped",
        remedy: "Give the unstripped binary, or its debug file with --debug-binary.",
      });
    }
    const symbols = symbolFile.symbols();
    this.code = new Code(elf, symbols, this.image, x86Decoder);
    this.functions = new Functions(symbols, this.image);
    this.isPositionIndependent = elf.type !== "executable";
    this.hasFsDiscriminators = hasSymbol(symbols, FS_DISCRIMINATOR_SYMBOL);
  }

  /** Every part of each function that holds one of the offsets. */
  functionsAt(offsets: Iterable<number>): Set<FunctionRange> {
    const found = new Set<FunctionRange>();
    for (const offset of offsets) {
      const range = this.functions.at(offset);
      if (range && !found.has(range)) for (const part of this.functions.partsOf(range)) found.add(part);
    }
    return found;
  }

  /**
   * An inlinee that has lost its inline context is a top-level record in its caller's code. llvm-profgen counts it only
   * if its own copy is among the functions too, and without `keepStrays` so does this.
   */
  decodeProbes(functions: ReadonlySet<FunctionRange>, { keepStrays }: { readonly keepStrays: boolean }): Probes {
    const owners = new Set([...functions].flatMap(({ names }) => names.flatMap(withShorterNames)));
    const { base } = this.image;
    const ranges = Array.from(functions, ({ start, end }) => ({
      start: base + BigInt(start),
      end: base + BigInt(end),
    }));
    return new Probes(this.reader.decode({ ranges }), this.image, this.code, (name) => keepStrays || owners.has(name));
  }

  /** The function that begins at an offset. */
  calleeAt(offset: number, probes: Probes): string | undefined {
    const range = this.functions.at(offset);
    return range?.start === offset && range.isEntry ? probes.nameOf(range) : undefined;
  }
}

// The parts of a coroutine, such as `f.resume`, hold the records of `f`.
function withShorterNames(name: string): string[] {
  return name.split(".").map((_, index, parts) => parts.slice(0, index + 1).join("."));
}

function hasSymbol(symbols: ElfSymbols, name: Uint8Array): boolean {
  for (let row = 0; row < symbols.length; row++) {
    if (symbols.type[row] !== SymbolType.function && compareBytes(symbols.nameBytes(row), name) === 0) return true;
  }
  return false;
}
