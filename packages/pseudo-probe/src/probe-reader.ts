import { type BinaryObject, checkSameBuild, openBinary } from "@profkit/binary";
import type { ElfFile } from "@profkit/elf-sections";
import { type ByteSource, FormatError, partitionPoint } from "@profkit/primitives";
import { rowsWhere } from "./columns.js";
import { collectFunctions, decodeColumns } from "./decode-job.js";
import { readDescriptorColumns } from "./descriptor-reader.js";
import { type DescriptorOptions, Descriptors, type DescriptorTable } from "./descriptors.js";
import { Directory, type ProbeCounts } from "./directory.js";
import { type OnProgress, PROBE_SECTION } from "./encoding.js";
import { type FunctionSymbols, SymbolTable } from "./function-symbols.js";
import { GuidTable } from "./guid-table.js";
import { type InlineTreeNode, readInlineTrees } from "./inline-tree.js";
import { Placement } from "./placement.js";
import { AddressMap, type ProbeMap } from "./probe-map.js";
import { codeSections, joinSections, layOutCode, numberedSections, partsOf, sectionName } from "./probe-sections.js";
import { Functions } from "./probed-functions.js";
import { type AddressRange, RangeSet } from "./range-set.js";
import { measure, type ProbeStatistics } from "./statistics.js";
import { SymbolIndex } from "./symbol-index.js";
import type { Helpers, ProbeThreads } from "./threads.js";
import { type Verification, verify } from "./verify.js";

/** Options of {@link openProbes}. */
export interface OpenOptions {
  /** For a stripped binary: the unstripped one or its debug file, to take the symbols from. */
  readonly symbolFile?: ElfFile;
  /** The same, in any container. */
  readonly symbolObject?: BinaryObject;
  /** Lets other threads share in decoding or verifying all of a large section: `probeThreads` of `./node`. */
  readonly threads?: ProbeThreads;
  /** Called during each long pass over a section, every one counting from 0 again. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** Which top-level records to decode, each with all its inlinees. With neither field, all. */
export interface DecodeOptions {
  /** Only those with these GUIDs. */
  readonly guids?: Iterable<bigint>;
  /** Only those that reach into these ranges. */
  readonly ranges?: Iterable<AddressRange>;
}

/** The pseudo probes of a binary. It reads on demand, so the file must stay open; the counting pass runs once. */
export interface ProbeReader {
  /** Checks the whole section and counts, for all top-level records or those with some GUIDs. */
  count(options?: Pick<DecodeOptions, "guids">): ProbeCounts;
  /** Decodes probes, sorts them by address, and reads the descriptors of their functions. */
  decode(options?: DecodeOptions): ProbeMap;
  descriptors(options?: Pick<DescriptorOptions, "names" | "guids">): DescriptorTable;
  /** The GUIDs of the functions that have top-level records and whose mangled name passes a test. */
  findFunctions(test: (name: string) => boolean): bigint[];
  /** The inline tree of each top-level record with that GUID, one after another. */
  inlineTree(guid: bigint): InlineTreeNode[];
  functionSymbols(): FunctionSymbols;
  statistics(): ProbeStatistics;
  /** Decodes everything and looks for faults. Damage is a `FormatError`, not a finding. */
  verify(): Verification;
  /** An object has no addresses, so its code sections are laid end to end. This undoes that; `undefined` if linked. */
  sectionOffsetOf(address: bigint): { readonly section: string; readonly offset: number } | undefined;
}

/** Whether a binary has a `.pseudo_probe` section or, in Mach-O, `__probes`. */
export function hasProbes(object: BinaryObject): boolean {
  return partsOf(object, "probes").length > 0;
}

/** Opens the probes of an executable, a shared library or a relocatable object: ELF, COFF or Mach-O. */
export function openProbes(input: Uint8Array | ByteSource | BinaryObject, options: OpenOptions = {}): ProbeReader {
  const object = "sections" in input ? input : openBinary(input).object;
  const symbolFile = options.symbolObject ?? options.symbolFile ?? object;
  if (!hasProbes(object)) {
    throw new FormatError({
      code: "missing",
      message: `there is no ${sectionName(object, "probes")} section`,
      remedy: "Build with -fpseudo-probe-for-profiling and without -fprofile-generate. llvm-strip removes the section.",
    });
  }
  checkSameBuild(object, symbolFile);
  return new Reader(object, symbolFile, options);
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return (): T => {
    made ??= make();
    return made;
  };
}

class Reader implements ProbeReader {
  readonly #object: BinaryObject;
  readonly #symbolFile: BinaryObject;
  readonly #threads: ProbeThreads | undefined;
  readonly #onProgress: OnProgress | undefined;
  readonly #layout: BigUint64Array | undefined;
  readonly #directory = once(() => this.#scan());
  readonly #symbols = once(() => new SymbolTable(this.#symbolFile, this.#layout));
  readonly #symbolIndex = once(() => new SymbolIndex(this.#symbols()));
  readonly #placement = once(() => this.#place());
  readonly #allDescriptors = once(() => this.#readDescriptors());
  readonly #sections = once(() => numberedSections(this.#object));
  readonly #codeSections = once(() => codeSections(this.#object));

  constructor(object: BinaryObject, symbolFile: BinaryObject, { onProgress, threads }: OpenOptions) {
    this.#object = object;
    this.#symbolFile = symbolFile;
    this.#onProgress = onProgress;
    this.#threads = threads;
    this.#layout = layOutCode(object);
  }

  count({ guids }: Pick<DecodeOptions, "guids"> = {}): ProbeCounts {
    return this.#directory().count(this.#directory().select(guids));
  }

  decode({ guids, ranges }: DecodeOptions = {}): AddressMap {
    if (!guids && !ranges) return this.#withHelpers((helpers) => this.#decode(this.#directory().select(), helpers));
    const directory = this.#directory();
    const wanted = ranges && new RangeSet(ranges);
    const placement = this.#placement();
    const isWanted = (record: number): boolean => {
      if (!wanted) return true;
      if (!placement.hasAddress(record)) return false;
      const start = placement.startOf(record);
      return wanted.touches(
        start,
        start + BigInt(directory.records.highest[record] - directory.records.lowest[record]),
      );
    };
    return this.#decode(directory.select(guids).filter(isWanted));
  }

  descriptors({ names, guids }: Pick<DescriptorOptions, "names" | "guids"> = {}): DescriptorTable {
    return names === "borrow" || guids
      ? this.#readDescriptors(guids && GuidTable.of(guids), names)
      : this.#allDescriptors();
  }

  findFunctions(test: (name: string) => boolean): bigint[] {
    const guids = GuidTable.of(this.#directory().records.guid);
    const functions = this.#describe(guids, this.#readDescriptors(guids));
    return rowsWhere(functions.length, (row) => test(functions.name(row))).map((row) => functions.guid[row]);
  }

  inlineTree(guid: bigint): InlineTreeNode[] {
    const descriptors = this.#allDescriptors();
    return readInlineTrees(this.#directory(), this.#directory().recordsOf(guid), (wanted) => {
      const row = descriptors.find(wanted);
      return row >= 0 ? descriptors.name(row) : (this.#symbolIndex().nameOf(wanted) ?? `${wanted}`);
    });
  }

  functionSymbols(): FunctionSymbols {
    return this.#symbols();
  }

  statistics(): ProbeStatistics {
    return measure(this.#directory(), (used) => this.#describe(used, this.#allDescriptors()), this.#onProgress);
  }

  verify(): Verification {
    return this.#withHelpers((helpers) => {
      const placement = this.#placement();
      const used = collectFunctions(placement, { helpers, onProgress: this.#onProgress });
      return verify(placement, this.#describeUsed(used, helpers));
    });
  }

  sectionOffsetOf(address: bigint): { section: string; offset: number } | undefined {
    const layout = this.#layout;
    if (!layout) return undefined;
    const numbers = this.#codeSections();
    const number = numbers[partitionPoint(numbers.length, (i) => layout[numbers[i]] <= address) - 1];
    const section = this.#sections()[number];
    return section && { section: section.name, offset: Number(address - layout[number]) };
  }

  #withHelpers<Result>(work: (helpers: Helpers | undefined) => Result): Result {
    const byteLength = partsOf(this.#object, "probes").reduce((total, part) => total + part.byteLength, 0);
    const helpers = this.#threads?.start({ byteLength, buildId: this.#object.buildId });
    try {
      return work(helpers);
    } finally {
      helpers?.close();
    }
  }

  #decode(records: readonly number[], helpers?: Helpers): AddressMap {
    const { columns, clusters, functions } = decodeColumns(this.#directory(), this.#placement, records, {
      helpers,
      onProgress: this.#onProgress,
    });
    return new AddressMap(columns, clusters, this.#describeUsed(functions, helpers));
  }

  #describeUsed(used: GuidTable, helpers: Helpers | undefined): Functions {
    const columns = helpers?.descriptors();
    return this.#describe(used, columns ? new Descriptors(columns) : this.#readDescriptors(used));
  }

  #scan(): Directory {
    const source = joinSections(this.#object, "probes", this.#layout);
    try {
      return new Directory(source, this.#object, this.#onProgress);
    } catch (error) {
      if (!(error instanceof FormatError && this.#object.section(".note.bolt_info"))) throw error;
      const remedy = "BOLT damages probes that have discriminators. Use the binary from before BOLT.";
      throw new FormatError({ ...error, message: error.message, remedy });
    }
  }

  #place(): Placement {
    const object = this.#object;
    const inAddressOrder = !this.#layout && object.format === "elf" && object.section(PROBE_SECTION)?.link !== 0;
    return new Placement(this.#directory(), this.#symbolIndex(), inAddressOrder);
  }

  #readDescriptors(wanted?: GuidTable, names?: DescriptorOptions["names"]): Descriptors {
    const options = { names, littleEndian: this.#object.littleEndian, onProgress: this.#onProgress };
    return new Descriptors(
      readDescriptorColumns(joinSections(this.#object, "descriptors", this.#layout), options, wanted),
    );
  }

  #describe(guids: GuidTable, descriptors: Descriptors): Functions {
    return new Functions(guids, descriptors, (guid) => this.#symbolIndex().nameOf(guid));
  }
}
