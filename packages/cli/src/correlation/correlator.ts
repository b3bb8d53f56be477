import { statSync } from "node:fs";
import type { Dwarf } from "@profkit/dwarf";
import { type CorrelationBinary, type CorrelationMethod, createCorrelator } from "@profkit/instrprof-correlate";
import type { CorrelatedFunction, Correlator, RawHeader } from "@profkit/instrprof-format";
import { findByBuildId } from "../binaries/debug-files.js";
import { openDebugInfo } from "../binaries/debug-info.js";
import { type Binary, nameOf, openBinaries } from "../binaries/open-binary.js";
import { CommandError, withFile } from "../failure.js";
import { eraseProgress, type OnProgress, withProgress } from "../terminal/progress.js";
import type { CorrelationOptions } from "./options.js";
import { CorrelationWarnings } from "./warnings.js";

/** The correlator for the binaries that the options name. It is called once for each distinct counter-only header. */
export function openCorrelator(options: CorrelationOptions): Correlator {
  const directories = options.debugFileDirectory ?? [];
  directories.forEach(checkFolder);
  const describe = (binary: Binary, method: CorrelationMethod | undefined): CorrelationBinary => ({
    object: binary.object,
    label: nameOf(binary),
    method,
    dwarf: (): Dwarf => openDebugInfo(binary, directories).dwarf,
  });
  const open = (paths: readonly string[] | undefined, method: CorrelationMethod): CorrelationBinary[] =>
    [...new Set(paths)].flatMap(openBinaries).map((binary) => describe(binary, method));

  function findBinary(buildId: Uint8Array): CorrelationBinary | undefined {
    if (options.correlate === undefined && directories.length === 0) return undefined;
    const [found] = findByBuildId(buildId, directories);
    return found && describe(found, options.correlate);
  }

  const warnings = new CorrelationWarnings(options);
  let showProgress: OnProgress | undefined;
  const binaries = [...open(options.debugInfo, "debug-info"), ...open(options.binaryFile, "binary")];
  const correlate = createCorrelator(binaries, {
    findBinary,
    onWarning: (warning, { label }) => warnings.add(label, warning),
    onProgress: (done, total) => showProgress?.(done, total),
  });

  return (header: RawHeader): readonly CorrelatedFunction[] => {
    eraseProgress();
    try {
      return withProgress("reading debug info", (onProgress) => {
        showProgress = onProgress;
        return correlate(header);
      });
    } finally {
      warnings.summarize();
    }
  };
}

function checkFolder(path: string): void {
  if (!withFile(path, () => statSync(path).isDirectory())) throw new CommandError(`${path}: not a folder`);
}
