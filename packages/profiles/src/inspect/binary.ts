import { type Binary, buildIdOf, describeFormat } from "@profkit/binary";
import { hasDwarf } from "@profkit/dwarf";
import type { ElfFile } from "@profkit/elf-sections";
import { hasCorrelationSections, instrumentationOf, readDebugInfoMetadata } from "@profkit/instrprof-correlate";
import { isHeapInstrumented } from "@profkit/memprof-format";
import { FormatError } from "@profkit/primitives";
import { hasProbes, openProbes } from "@profkit/pseudo-probe";
import { correlatable } from "../counters/correlator.js";
import { type FinderOption, finderOf } from "../job/binaries.js";
import { addWarning, type Inspection } from "../job/inspection.js";
import { type JobOptions, progressOf } from "../job/job.js";

type Options = JobOptions & FinderOption;

const TYPES = {
  relocatable: "object file",
  executable: "executable",
  shared: "shared library or position-independent executable",
  debug: "debug file",
  core: "core dump",
  other: "file",
};

const STEP_OF_METHOD = { "debug-info": "run-and-merge-by-debug-info", binary: "run-and-merge-by-sections" } as const;

export function inspectBinary(found: Inspection, binary: Binary, options: Options): void {
  const { object } = binary;
  const buildId = buildIdOf(binary);
  found.format = object.format;
  found.description = `${describeFormat(object)}${object.format === "macho" ? ` ${binary.architecture}` : ""} ${TYPES[object.type]}`;
  found.buildIds = buildId === undefined ? [] : [buildId];
  const debugFile = companionOf(binary, hasDwarf, options);
  found.contents = {
    member: binary.member,
    target: `${8 * object.pointerSize}-bit, ${object.littleEndian ? "little" : "big"}-endian`,
    debugInfo: debugFile === binary ? "in this file" : debugFile ? `in ${debugFile.path}` : "none found",
  };
  if (object.format === "elf") describeProbes(found, object, options);
  if (object.format === "elf" && isHeapInstrumented(object.symbols())) describeHeap(found, debugFile !== undefined);
  describeCounters(found, binary, debugFile !== undefined, options);
  if (found.flags.length === 0) found.contents.profileData = "none: no counters, heap profiling or pseudo probes";
}

function companionOf(binary: Binary, has: (object: Binary["object"]) => boolean, options: Options): Binary | undefined {
  try {
    return finderOf(options).findCompanion(binary, ({ object }) => has(object));
  } catch (error) {
    // A damaged debug file is no damage of the binary's.
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

function describeProbes(found: Inspection, elf: ElfFile, options: Options): void {
  if (!hasProbes(elf)) return;
  found.flags.push("pseudo-probes");
  const { probes, records } = openProbes(elf, { onProgress: progressOf(options, "probes") }).count();
  Object.assign(found.contents, { probes, probeRecords: records });
  found.next = "probe-sizes";
}

function describeHeap(found: Inspection, hasDebugInfo: boolean): void {
  found.flags.push("heap-profiling");
  if (!hasDebugInfo)
    addWarning(found, {
      code: "no-debug-info",
      message: "its heap profiles cannot be symbolized without its debug info",
    });
  found.next = "run-and-rank";
}

function describeCounters(found: Inspection, binary: Binary, hasDebugInfo: boolean, options: Options): void {
  if (binary.object.format === "wasm") return;
  const instrumentation = instrumentationOf((companionOf(binary, hasCorrelationSections, options) ?? binary).object);
  if (!instrumentation) return;
  const { counterByteLength, bitmapByteLength, correlation, hasCoverageMapping } = instrumentation;
  found.flags.push("counters");
  if (hasCoverageMapping) found.flags.push("coverage-mapping");
  // Stripping removes what either method reads.
  const isUnknown = correlation === "debug-info" && !hasDebugInfo && binary.object.type !== "relocatable";
  if (correlation) found.flags.push(isUnknown ? "correlation" : `${correlation}-correlation`);
  Object.assign(found.contents, { counterBytes: counterByteLength, bitmapBytes: bitmapByteLength || undefined });
  if (binary.object.type === "relocatable") return;
  if (!isUnknown) found.next = correlation ? STEP_OF_METHOD[correlation] : "run-and-merge";
  if (correlation && found.buildIds.length === 0) {
    addWarning(found, {
      code: "no-build-id",
      message: "with no build id, nothing can prove that a profile is this binary's",
    });
  }
  if (correlation !== "debug-info") return;
  if (hasDebugInfo) found.contents.functions = countDescribed(binary, options);
  else
    addWarning(found, {
      code: "no-debug-info",
      message:
        "its profiles hold only counters, and cannot be read without its debug info or, if it was built with -profile-correlate=binary, the sections that stripping removed",
    });
}

function countDescribed(binary: Binary, options: Options): number {
  const debugFile = finderOf(options).openDebugInfo(binary);
  return readDebugInfoMetadata(correlatable(debugFile), {
    dwarf: debugFile.dwarf,
    onProgress: progressOf(options, "debug-info"),
  }).functions.length;
}
