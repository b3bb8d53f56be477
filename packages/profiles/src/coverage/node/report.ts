import { statSync } from "node:fs";
import type { Binary } from "@profkit/binary";
import {
  type ChangedCoverage,
  type Coverage,
  type CoverageOptions,
  coverageOfChanges,
  type LineRange,
  readCoverage,
  readExclusionComments,
  type SourceFile,
} from "@profkit/coverage";
import { FormatError, withInput } from "@profkit/primitives";
import { progressOf } from "../../job/job.js";
import { Files, type FilesOption } from "../../node/files.js";
import { systemReason } from "../../node/system-errors.js";
import { CoverageBinaries, type CoverageBinaryOptions } from "./binaries.js";
import type { CoverageChangeOptions } from "./changes.js";
import { type CoverageCountOptions, loadCounts } from "./counts.js";
import { type CoverageSourceOptions, Sources } from "./sources.js";

/** The options of {@link loadCoverage}. */
export interface LoadCoverageOptions
  extends CoverageBinaryOptions,
    CoverageCountOptions,
    CoverageSourceOptions,
    CoverageChangeOptions,
    FilesOption,
    Pick<CoverageOptions, "llvmRelease" | "compilationDirectory" | "unionOfInstantiations" | "strict"> {
  /** Leaves out what `LCOV_EXCL_*` comments mark. Every source of the report must then be readable. */
  readonly exclusionComments?: boolean;
  /** Leaves out the files in which nothing ran. */
  readonly skipUntouchedFiles?: boolean;
}

/** Coverage, with the files that were chosen and their sources. The writers of @profkit/coverage take its parts. */
export interface CoverageReport {
  readonly coverage: Coverage;
  readonly files: readonly SourceFile[];
  /** These two are set if changes were asked for. They include files that `skipUntouchedFiles` leaves out. */
  readonly changedLines?: ReadonlyMap<SourceFile, readonly LineRange[]>;
  readonly changes?: ChangedCoverage;
  /** Where a file lies now. */
  localPathOf(file: SourceFile): string;
  /** A file's text. One that is missing or has changed since the build gets a diagnostic. */
  readSource(file: SourceFile): Uint8Array | undefined;
}

/** Goes from binaries and profiles on disk to their coverage. */
export async function loadCoverage(options: LoadCoverageOptions): Promise<CoverageReport> {
  const { files = new Files() } = options;
  const diffs = (options.changedSince ?? options.diff) === undefined ? undefined : await import("./changes.js");
  const diff = diffs?.readChanges(options, files);
  const { coverage, builtAt } = await join(options, files);
  const sources = new Sources(coverage, options, files, builtAt);
  const chosen = sources.choose();
  const shown = options.skipUntouchedFiles ? chosen.filter((file) => coverage.isTouched(file)) : chosen;
  const changedLines = diff && diffs?.changesByFile(diff, coverage.files, sources, options);
  const isChosen = new Set(chosen);
  for (const file of changedLines?.keys() ?? []) {
    if (isChosen.has(file)) sources.read(file);
    else changedLines?.delete(file);
  }
  if (options.exclusionComments) applyComments(coverage, new Set([...shown, ...(changedLines?.keys() ?? [])]), sources);
  return {
    coverage,
    files: shown,
    changedLines,
    changes: changedLines && coverageOfChanges(coverage, changedLines),
    localPathOf: (file) => sources.localPathOf(file),
    readSource: (file) => sources.read(file),
  };
}

async function join(options: LoadCoverageOptions, files: Files): Promise<{ coverage: Coverage; builtAt: number }> {
  const opened = new CoverageBinaries(options, files);
  try {
    opened.openNamed();
    const profiles = await loadCounts(options, opened.named, files);
    const binaries = opened.forBuildIds(profiles.flatMap(({ binaryIds }) => binaryIds));
    const onProgress = progressOf(options, "reading");
    const coverage = readCoverage(binaries, profiles, { ...options, onWarning: options.onDiagnostic, onProgress });
    return { coverage, builtAt: newestTimeOf(binaries) };
  } finally {
    opened.close();
  }
}

// A checkout writes sources and binaries within moments of each other, in any order.
const CHECKOUT_MILLISECONDS = 2000;

function newestTimeOf(binaries: readonly Binary[]): number {
  const times = [...new Set(binaries.map(({ path }) => path))].map((path) => statSync(path, { throwIfNoEntry: false }));
  return times.reduce((newest, stats) => Math.max(newest, stats?.mtimeMs ?? Date.now()), 0) + CHECKOUT_MILLISECONDS;
}

function applyComments(coverage: Coverage, files: ReadonlySet<SourceFile>, sources: Sources): void {
  for (const file of files) {
    const input = sources.localPathOf(file);
    try {
      coverage.exclude(
        file,
        withInput(input, () => readExclusionComments(sources.readOrThrow(file))),
      );
    } catch (error) {
      if (systemReason(error) === undefined) throw error;
      throw new FormatError({
        code: "missing",
        message: `${systemReason(error)}; without its comments the figures would be wrong`,
        remedy: "Say where the sources are now, or leave the file out.",
        remedyCode: "comments-need-source",
        input,
      });
    }
  }
}
