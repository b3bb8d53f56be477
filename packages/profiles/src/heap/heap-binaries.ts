import { type Binary, buildIdOf } from "@profkit/binary";
import type { HeapBinary } from "@profkit/memprof-format";
import { compareU64, FormatError, partitionPoint, toHex, withInput } from "@profkit/primitives";
import { type BinaryFinder, type BinaryInput, type FinderOption, finderOf, openOne } from "../job/binaries.js";
import type { JobOptions } from "../job/job.js";

/** The options that name the binaries of heap profiles. */
export interface HeapReadOptions extends JobOptions, FinderOption {
  /** The program and the shared libraries that wrote the profiles, or their debug files. */
  readonly profiledBinary?: readonly BinaryInput[];
  /** The release whose rules for names and hints apply. */
  readonly llvmRelease?: number;
  /**
   * Reads raw profiles for people, and not for clang: code with no debug info is named from symbols, or by library and
   * offset, so that no byte is left out. Libraries that were not given are then looked for too.
   */
  readonly everyByte?: boolean;
}

const NO_DWARF: HeapBinary["dwarf"] = { framesAt: () => [], functions: () => [] };
const FUNCTION_SYMBOLS = [2, 10];

/** The binaries that were given for some heap profiles, and the search for others. */
export class HeapBinaries {
  readonly given: readonly HeapBinary[];
  private readonly options: HeapReadOptions;
  private readonly finder: BinaryFinder;
  private readonly opened: Binary[] = [];
  private readonly libraries = new Map<Binary, Binary[]>();
  private readonly lacksDwarf: FormatError[] = [];

  constructor(options: HeapReadOptions) {
    this.options = options;
    this.finder = finderOf(options);
    this.given = [...new Set(options.profiledBinary)].map((input) => {
      const binary = openOne(input, options);
      this.opened.push(binary);
      return this.describe(binary, typeof input === "string" ? input : binary.path);
    });
    const [error] = this.lacksDwarf;
    if (!error || this.lacksDwarf.length < this.given.length) return;
    if (!options.everyByte) throw error;
    options.onDiagnostic?.({
      code: "no-debug-info",
      message: error.message,
      remedy: error.remedy,
      binary: error.input,
    });
  }

  /** A binary that a profile lists and that was not given. What clang gets holds only the given ones, if there are any. */
  find(buildId: Uint8Array): HeapBinary | undefined {
    const { everyByte } = this.options;
    if (!everyByte && this.given.length > 0) return undefined;
    const [filed] = this.finder.searchesDirectories() ? this.finder.findByBuildId(buildId) : [];
    if (filed) {
      this.opened.push(filed);
      return this.describe(filed, filed.path);
    }
    // Only its symbols are used, as nobody asked for its lines, and a merged profile would have none.
    const library = everyByte ? this.findLibrary(toHex(buildId)) : undefined;
    return library && this.withSymbols(library, library.path);
  }

  private findLibrary(buildId: string): Binary | undefined {
    for (const loader of this.opened) {
      const libraries =
        this.libraries.get(loader) ?? this.finder.findLibraries(loader).flatMap(({ binary }) => binary ?? []);
      this.libraries.set(loader, libraries);
      const found = libraries.find((library) => buildIdOf(library) === buildId);
      if (found) return found;
    }
    return undefined;
  }

  private describe(binary: Binary, name: string): HeapBinary {
    try {
      const { path: dwarfPath, dwarf } = this.finder.openDebugInfo(binary);
      return { ...this.withSymbols(binary, name), dwarf, dwarfPath };
    } catch (error) {
      if (!(error instanceof FormatError && error.code === "missing")) throw error;
      this.lacksDwarf.push(error);
      return this.withSymbols(binary, name);
    }
  }

  private withSymbols(binary: Binary, name: string): HeapBinary {
    let symbols: HeapBinary["symbolAt"];
    const symbolAt = (address: bigint): string | undefined => {
      symbols ??= symbolsOf(this.finder.findCompanion(binary, ({ object }) => !!object.section(".symtab")) ?? binary);
      return symbols(address);
    };
    return { name, object: binary.object, dwarf: NO_DWARF, symbolAt };
  }
}

/** An address past a symbol's size has none: a stripped library names only the functions that it exports. */
function symbolsOf({ object, path }: Binary): (address: bigint) => string | undefined {
  if (object.format !== "elf") return () => undefined;
  const symbols = withInput(path, () => object.symbols());
  const { address: start, byteLength: size, type, section } = symbols;
  const rows = Array.from(type.keys()).filter(
    (row) => FUNCTION_SYMBOLS.includes(type[row]) && section[row] && size[row],
  );
  rows.sort((a, b) => compareU64(start[a], start[b]) || b - a);
  return (address: bigint): string | undefined => {
    const row = rows[partitionPoint(rows.length, (index) => start[rows[index]] <= address) - 1];
    return row !== undefined && address - start[row] < size[row] ? symbols.name(row) : undefined;
  };
}
