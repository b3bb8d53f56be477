import { hasDwarf } from "@profkit/dwarf";
import type { ElfFile } from "@profkit/elf-sections";
import { instrumentationOf, readDebugInfoMetadata } from "@profkit/instrprof-correlate";
import { isHeapInstrumented } from "@profkit/memprof-format";
import { hasProbes, openProbes } from "@profkit/pseudo-probe";
import { buildIdOf, findDebugBinary } from "../binaries/debug-files.js";
import { openDebugInfo } from "../binaries/debug-info.js";
import type { Binary } from "../binaries/open-binary.js";
import type { SearchOptions } from "../binaries/options.js";
import { CommandError } from "../failure.js";
import { withProgress } from "../terminal/progress.js";
import { type Inspection, stepOn } from "./inspection.js";

const TYPES = {
  relocatable: "object file",
  executable: "executable",
  shared: "shared library or position-independent executable",
  debug: "debug file",
  core: "core dump",
  other: "file",
};

const OPTION_OF_METHOD = { "debug-info": "--debug-info", binary: "--binary-file" };

export function inspectBinary(found: Inspection, binary: Binary, options: SearchOptions): void {
  const { object } = binary;
  const buildId = buildIdOf(binary);
  found.format = object.format;
  found.description = `${object.format === "elf" ? "ELF" : `Mach-O ${object.architecture}`} ${TYPES[object.type]}`;
  found.buildIds = buildId === undefined ? [] : [buildId];
  const debugFile = debugFileOf(binary, options);
  found.contents = {
    target: `${8 * object.pointerSize}-bit, ${object.littleEndian ? "little" : "big"}-endian`,
    debugInfo: debugFile === binary ? "in this file" : debugFile ? `in ${debugFile.path}` : "none found",
  };
  if (object.format === "elf") describeProbes(found, object);
  if (object.format === "elf" && isHeapInstrumented(object.symbols())) describeHeap(found, debugFile !== undefined);
  describeCounters(found, binary, debugFile !== undefined, options);
  if (found.flags.length === 0) found.contents.profileData = "none: no counters, heap profiling or pseudo probes";
}

function debugFileOf(binary: Binary, { debugFileDirectory }: SearchOptions): Binary | undefined {
  if (hasDwarf(binary.object)) return binary;
  try {
    return findDebugBinary(binary, debugFileDirectory);
  } catch (error) {
    if (error instanceof CommandError) return undefined;
    throw error;
  }
}

function describeProbes(found: Inspection, elf: ElfFile): void {
  if (!hasProbes(elf)) return;
  found.flags.push("pseudo-probes");
  const { probes, records } = withProgress("Counting probes", (onProgress) => openProbes(elf, { onProgress }).count());
  Object.assign(found.contents, { probes, probeRecords: records });
  found.next = stepOn(found, "See where the probe sections' bytes go", "probes stats");
}

function describeHeap(found: Inspection, hasDebugInfo: boolean): void {
  found.flags.push("heap-profiling");
  if (!hasDebugInfo) found.warnings.push("its heap profiles cannot be symbolized without its debug info");
  found.next = stepOn(found, "Run it, then rank its allocation sites", "heap top PROFILE --profiled-binary");
}

function describeCounters(found: Inspection, binary: Binary, hasDebugInfo: boolean, options: SearchOptions): void {
  const instrumentation = instrumentationOf(binary.object);
  if (!instrumentation) return;
  const { counterByteLength, bitmapByteLength, correlation, hasCoverageMapping } = instrumentation;
  found.flags.push("counters");
  if (hasCoverageMapping) found.flags.push("coverage-mapping");
  if (correlation) found.flags.push(`${correlation}-correlation`);
  Object.assign(found.contents, { counterBytes: counterByteLength, bitmapBytes: bitmapByteLength || undefined });
  if (binary.object.type === "relocatable") return;
  const merge = "merge PROFILES -o merged.profdata";
  const reason = "Run it, then merge the profiles that it writes";
  found.next = correlation
    ? stepOn(found, reason, `${merge} ${OPTION_OF_METHOD[correlation]}`)
    : { reason, command: ["profkit", ...merge.split(" ")] };
  if (correlation && found.buildIds.length === 0) {
    found.warnings.push("with no build id, nothing can prove that a profile is this binary's");
  }
  if (correlation !== "debug-info") return;
  if (hasDebugInfo) found.contents.functions = countDescribed(binary, options);
  else found.warnings.push("its profiles hold only counters, and cannot be read without its debug info");
}

function countDescribed(binary: Binary, { debugFileDirectory }: SearchOptions): number {
  const { object, dwarf } = openDebugInfo(binary, debugFileDirectory);
  return withProgress("Reading debug info", (onProgress) => readDebugInfoMetadata(object, { dwarf, onProgress }))
    .functions.length;
}
