import type { JobOptions, Stage } from "@profkit/profiles";
import { DiskFinder } from "@profkit/profiles/node";
import { files } from "./io/files.js";
import { DiagnosticPrinter } from "./terminal/diagnostics.js";
import { withProgressBars } from "./terminal/progress.js";

/** The flags that say how any job runs, as commander parses them. */
export interface JobFlags {
  readonly llvm?: number;
  readonly debugFileDirectory?: readonly string[];
  readonly maxDebugInfoCorrelationWarnings?: number;
}

/** What ties a library's job to this process. */
export interface JobContext extends Required<Omit<JobOptions, "signal">> {
  readonly llvmRelease: number | undefined;
  readonly files: typeof files;
  readonly finder: DiskFinder;
}

const LABELS: Readonly<Record<Stage, string>> = {
  merging: "Merging",
  reading: "Reading",
  symbolizing: "Symbolizing",
  "debug-info": "Reading debug info",
  probes: "Reading probes",
};

/**
 * Runs a library's job with progress bars, and prints its diagnostics. The job gets `flags` with the context added,
 * since its options have the flags' names. Binaries stay open until the command ends.
 */
export async function runJob<Flags extends JobFlags, Result>(
  flags: Flags,
  job: (options: Flags & JobContext) => Result | Promise<Result>,
): Promise<Result> {
  const { llvm: llvmRelease, debugFileDirectory } = flags;
  const printer = new DiagnosticPrinter(flags.maxDebugInfoCorrelationWarnings);
  const onDiagnostic: JobContext["onDiagnostic"] = (diagnostic) => printer.add(diagnostic);
  const finder = new DiskFinder({ debugFileDirectory, files, onDiagnostic });
  try {
    return await withProgressBars((draw) => {
      const onProgress: JobContext["onProgress"] = (done, total, stage) => draw(LABELS[stage], done, total);
      return job({ ...flags, llvmRelease, files, finder, onDiagnostic, onProgress });
    });
  } finally {
    printer.flush();
  }
}
