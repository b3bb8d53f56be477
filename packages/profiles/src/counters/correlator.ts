import { type Binary, describeFormat } from "@profkit/binary";
import type { Dwarf } from "@profkit/dwarf";
import {
  type CorrelationBinary,
  type CorrelationMethod,
  createCorrelator,
  hasCorrelationSections,
  type LoadedLibrary,
} from "@profkit/instrprof-correlate";
import type { Correlator } from "@profkit/instrprof-format";
import { type AnyObjectFile, FormatError } from "@profkit/primitives";
import { type BinaryInput, type FinderOption, finderOf, type Library, openEach } from "../job/binaries.js";
import { type JobOptions, progressOf } from "../job/job.js";

/** The options that name the binaries of counter-only profiles. */
export interface CorrelationOptions extends JobOptions, FinderOption {
  /** Binaries built with `-profile-correlate=debug-info`. */
  readonly debugInfo?: readonly BinaryInput[];
  /** Binaries built with `-profile-correlate=binary`. */
  readonly binaryFile?: readonly BinaryInput[];
  /** Finds binaries by build id, and reads them this way. */
  readonly correlate?: CorrelationMethod;
}

const SYSTEM_LIBRARY = /^(ld-|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|c\+\+|c\+\+abi|unwind|atomic)\.so)/;

/** Whether the options name binaries for counter-only profiles, or folders to find them in. */
export function mayCorrelate(options: CorrelationOptions): boolean {
  const { debugInfo, binaryFile, correlate } = options;
  return finderOf(options).searchesDirectories() || (debugInfo ?? binaryFile ?? correlate) !== undefined;
}

/** The correlator for the binaries that the options name. */
export function correlatorFor(options: CorrelationOptions): Correlator {
  if (!mayCorrelate(options)) return refuseCounterOnly;
  const finder = finderOf(options);
  const describe = (binary: Binary, method: CorrelationMethod | undefined): CorrelationBinary<AnyObjectFile> => ({
    object: correlatable(method === "debug-info" ? binary : withSections(binary, options)),
    label: binary.label,
    method,
    dwarf: (): Dwarf => finder.openDebugInfo(binary).dwarf,
    libraries: () => finder.findLibraries(binary).flatMap(describeLibrary),
  });

  function findBinary(buildId: Uint8Array): CorrelationBinary<AnyObjectFile> | undefined {
    if (options.correlate === undefined && !finder.searchesDirectories()) return undefined;
    const [found] = finder.findByBuildId(buildId);
    return found && describe(found, options.correlate);
  }

  const binaries = [
    ...openEach(options.debugInfo, options).map((binary) => describe(binary, "debug-info")),
    ...openEach(options.binaryFile, options).map((binary) => describe(binary, "binary")),
  ];
  return createCorrelator(binaries, {
    findBinary,
    onWarning: (warning, { label }) => options.onDiagnostic?.({ ...warning, binary: label }),
    onProgress: progressOf(options, "debug-info"),
  });
}

/** A stripped binary has lost the sections of binary correlation, which its debug file may still hold. */
function withSections(binary: Binary, options: FinderOption): Binary {
  return finderOf(options).findCompanion(binary, ({ object }) => hasCorrelationSections(object)) ?? binary;
}

function describeLibrary({ name, binary }: Library): LoadedLibrary[] {
  return SYSTEM_LIBRARY.test(name) ? [] : [{ name: binary?.path ?? name, buildId: binary?.object.buildId }];
}

/** A binary's object, if it is of a container whose counters can be found. */
export function correlatable({ object, path }: Binary): AnyObjectFile {
  if (object.format !== "wasm") return object;
  const message = `a ${describeFormat(object)} binary; only ELF, Mach-O and COFF can be correlated`;
  throw new FormatError({ code: "unsupported", message, input: path });
}

function refuseCounterOnly(): never {
  throw new FormatError({
    code: "missing",
    message: "the profile holds only counters; its functions are in the binary that wrote it",
    remedy: "Give that binary too.",
    remedyCode: "name-correlated-binary",
  });
}
