import type { Dwarf } from "@profkit/dwarf";
import {
  type CorrelatedColumns,
  type CorrelatedFunction,
  type Correlator,
  correlatedColumnsOf,
  type RawHeader,
} from "@profkit/instrprof-format";
import { type AnyObjectFile, FormatError, type ObjectFile, toHex } from "@profkit/primitives";
import { countUnclaimed, lossWarnings } from "./completeness.js";
import { readDebugInfoColumns } from "./debug-info.js";
import { checkCounters, hasBuildIdOf, type LoadedLibrary, labelOf, pairBySize } from "./pairing.js";
import {
  type CorrelationMethod,
  methodOf,
  noMetadata,
  paddingBytesOf,
  readSectionMetadata,
} from "./profile-sections.js";
import type { CorrelationWarning } from "./warnings.js";

/** A program or library that may have written counter-only profiles, or its debug file. */
export interface CorrelationBinary<File extends AnyObjectFile = ObjectFile> {
  readonly object: File;
  /** What messages call it. */
  readonly label?: string;
  /** Defaults to `binary` if it has `__llvm_covdata`, and else to `debug-info`. */
  readonly method?: CorrelationMethod;
  /** Opens its DWARF, for when that is split or lies in another file. Defaults to `openDwarf(object)`. */
  dwarf?(): Dwarf;
  /** The shared libraries that it loads and that may be instrumented, for the message about one that was left off. */
  libraries?(): readonly LoadedLibrary[];
}

type AnyBinary = CorrelationBinary<AnyObjectFile>;
type Metadata = (header: RawHeader) => CorrelatedColumns;

/** Options of {@link createCorrelator}. */
export interface CorrelatorOptions<File extends AnyObjectFile = ObjectFile> {
  /** Asked, once an id, for a build id that none of the binaries has. */
  findBinary?(buildId: Uint8Array): CorrelationBinary<File> | undefined;
  /** Told each warning once a binary. */
  onWarning?(warning: CorrelationWarning, binary: CorrelationBinary<File>): void;
  /** Counts the units of the debug info that is being read. */
  onProgress?(done: number, total: number): void;
}

/**
 * Makes the `correlate` option of `ProfileMerger` and `readProfile`. Each header of a profile is paired with its binary
 * by build id or, lacking one, by the size of its counters. A binary is read when a profile first needs it, and once.
 */
export function createCorrelator<File extends AnyObjectFile = ObjectFile>(
  binaries: readonly CorrelationBinary<File>[],
  options: CorrelatorOptions<File> = {},
): Correlator {
  const found = new Map<string, AnyBinary | undefined>();
  const readers = new Map<AnyBinary, BinaryReader>();

  function lookUp(buildId: Uint8Array): AnyBinary[] {
    const key = toHex(buildId);
    if (!found.has(key)) found.set(key, options.findBinary?.(buildId));
    return [found.get(key) ?? []].flat();
  }

  function columns(header: RawHeader): CorrelatedColumns {
    const isWriter = (binary: AnyBinary): boolean => hasBuildIdOf(header, binary);
    const proven = binaries.find(isWriter) ?? header.binaryIds.flatMap(lookUp).find(isWriter);
    if (proven) checkCounters(header, proven);
    const binary = proven ?? pairBySize<AnyBinary>(header, binaries, [...readers.keys()]);
    const reader = readers.get(binary) ?? new BinaryReader(binary, options);
    readers.set(binary, reader);
    const functions = reader.functionsFor(header);
    if (!proven) reader.warnOnce(unprovenMatch(header));
    return functions;
  }

  return Object.assign((header: RawHeader) => functionsIn(columns(header)), { columns });
}

function functionsIn(columns: CorrelatedColumns): CorrelatedFunction[] {
  const { nameBytes, nameSpans } = columns;
  return Array.from(columns.hashes, (hash, row) => ({
    name: nameBytes.subarray(nameSpans[2 * row], nameSpans[2 * row] + nameSpans[2 * row + 1]),
    hash,
    counterOffset: columns.counterOffsets[row],
    counterCount: columns.counterCounts[row],
    bitmapOffset: columns.bitmapOffsets[row],
    bitmapByteLength: columns.bitmapByteLengths[row],
  }));
}

/** Remembers one binary's metadata, or why it has none, and which warnings were given. */
class BinaryReader {
  private readonly binary: AnyBinary;
  private readonly options: CorrelatorOptions<AnyObjectFile>;
  private readonly warned = new Set<CorrelationWarning["code"]>();
  private metadata: Metadata | undefined;
  private failure: unknown;

  constructor(binary: AnyBinary, options: CorrelatorOptions<AnyObjectFile>) {
    this.binary = binary;
    this.options = options;
  }

  functionsFor(header: RawHeader): CorrelatedColumns {
    try {
      const functions = this.load()(header);
      for (const warning of lossWarnings(functions, header, paddingBytesOf(this.binary.object))) this.warnOnce(warning);
      return functions;
    } catch (error) {
      // The caller takes an error to be about the profile, unless it says otherwise.
      if (!(error instanceof FormatError) || error.input !== undefined) throw error;
      throw new FormatError({ ...error, message: `in ${labelOf(this.binary)}: ${error.message}` });
    }
  }

  warnOnce(warning: CorrelationWarning): void {
    if (!this.warned.has(warning.code)) this.options.onWarning?.(warning, this.binary);
    this.warned.add(warning.code);
  }

  private load(): Metadata {
    if (this.failure) throw this.failure;
    const { object, method = methodOf(object) } = this.binary;
    try {
      this.metadata ??= method === "binary" ? this.readSections() : this.readDebugInfo();
      return this.metadata;
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  private readSections(): Metadata {
    const functionsOf = readSectionMetadata(this.binary.object);
    return (header: RawHeader): CorrelatedColumns => correlatedColumnsOf(functionsOf(header));
  }

  private readDebugInfo(): Metadata {
    const { binary, options } = this;
    // A likelier mistake than a lost debug file.
    if (methodOf(binary.object) === "binary") throw noMetadata(binary.object, "debug-info");
    let missingUnit: FormatError | undefined;
    const walkOptions = {
      dwarf: binary.dwarf?.(),
      onProgress: options.onProgress,
      onWarning: (warning: CorrelationWarning): void => options.onWarning?.(warning, binary),
      onMissingUnit: (error: FormatError): unknown => (missingUnit ??= error),
    };
    const functions = readDebugInfoColumns(binary.object, walkOptions);
    return (header: RawHeader): CorrelatedColumns => {
      // A .dwo of code that was not instrumented is not needed.
      if (missingUnit && countUnclaimed(functions, header, paddingBytesOf(binary.object)) > 0) throw missingUnit;
      if (functions.hashes.length === 0) throw noMetadata(binary.object, "debug-info");
      return functions;
    };
  }
}

function unprovenMatch(header: RawHeader): CorrelationWarning {
  const lacking = header.binaryIds.length === 0 ? "the profile" : "the binary";
  return {
    code: "unproven-match",
    message: `the match is unproven: ${lacking} has no build id, so only the size of the counters was checked`,
    remedy: "For ELF, link with -Wl,--build-id.",
  };
}
