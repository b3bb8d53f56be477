import { mappingSectionsOf, mappingVersionOf, readCoverageMapping } from "@profkit/coverage-mapping";
import type { InstrProfile } from "@profkit/instrprof-format";
import { type AnyObjectFile, FormatError, withInput } from "@profkit/primitives";
import { Coverage } from "./coverage.js";
import { Joiner } from "./join.js";
import { COVERAGE_RELEASES, releaseOf, SINCE } from "./releases.js";
import { Store } from "./store.js";
import type { CoverageWarning } from "./warnings.js";

/** A program, library or object file, as `openBinaries` of @profkit/binary gives it. */
export interface CoveredBinary {
  /** What messages call it. */
  readonly label: string;
  /** Set for a member of an archive, which may lack a mapping without a warning. */
  readonly member?: string;
  readonly object: AnyObjectFile;
}

/** How {@link readCoverage} counts. */
export interface CoverageOptions {
  /** Follow this release of llvm-cov. The default is the newest that built one of the binaries. */
  readonly llvmRelease?: number;
  /** Replaces the recorded directory that relative file names count from. */
  readonly compilationDirectory?: string;
  /** In totals, a line, region or branch of a template has run if any instantiation ran it. llvm-cov takes the best one. */
  readonly unionOfInstantiations?: boolean;
  /** Throw a `FormatError` for a damaged record, where the default is to leave it out and warn. */
  readonly strict?: boolean;
  readonly onWarning?: (warning: CoverageWarning) => void;
  /** Called after each binary. */
  readonly onProgress?: (done: number, total: number) => void;
  readonly signal?: AbortSignal;
}

const BUILD_REMEDY =
  "Build with clang's -fprofile-instr-generate -fcoverage-mapping, or rustc's -C instrument-coverage, and do not strip the __llvm_cov sections.";

/**
 * Joins the mappings of binaries with their counts. The counts of several profiles add up; with none, nothing has run.
 * A function that several binaries share counts once.
 */
export function readCoverage(
  binaries: readonly CoveredBinary[],
  profiles: readonly InstrProfile[],
  options: CoverageOptions = {},
): Coverage {
  const releases = releasesOfMapped(binaries, profiles, options);
  const release = options.llvmRelease ?? [...releases.values()].reduce((a, b) => Math.max(a, b));
  if (!(release >= COVERAGE_RELEASES.oldest && release <= COVERAGE_RELEASES.newest)) {
    throw new RangeError(`llvmRelease must be from ${COVERAGE_RELEASES.oldest} to ${COVERAGE_RELEASES.newest}`);
  }
  const store = new Store(release);
  const joiner = new Joiner(store, profiles, options.llvmRelease !== undefined);
  for (const [index, [{ label, object }, builtBy]] of [...releases].entries()) {
    options.signal?.throwIfAborted();
    const onWarning = (warning: CoverageWarning): void => options.onWarning?.({ ...warning, input: label });
    const own = { ...options, onWarning, builtBy };
    withInput(label, () => joiner.add(readCoverageMapping(mappingSectionsOf(object), own), own));
    options.onProgress?.(index + 1, releases.size);
  }
  joiner.finish();
  const binaryCounts = release >= SINCE.binaryCounts && profiles.some(({ flags }) => flags.byteCoverage);
  return new Coverage(store, binaryCounts, options.unionOfInstantiations ?? false);
}

/** The binaries that have a mapping, each with its release. Having none is an error. */
function releasesOfMapped(
  binaries: readonly CoveredBinary[],
  profiles: readonly InstrProfile[],
  { onWarning }: CoverageOptions,
): Map<CoveredBinary, number> {
  const releases = new Map<CoveredBinary, number>();
  for (const binary of binaries) {
    withInput(binary.label, () => {
      const version = mappingVersionOf(binary.object);
      if (version !== undefined) releases.set(binary, releaseOf(binary.object, version, profiles));
    });
  }
  const problem = { message: "no coverage mapping", remedy: BUILD_REMEDY };
  if (releases.size === 0) {
    const input =
      binaries
        .slice(0, 5)
        .map(({ label }) => label)
        .join(", ") + (binaries.length > 5 ? " and more" : "");
    throw new FormatError({ code: "missing", ...problem, input: input || undefined });
  }
  for (const binary of binaries) {
    if (!releases.has(binary) && !binary.member) onWarning?.({ code: "no-mapping", ...problem, input: binary.label });
  }
  return releases;
}
