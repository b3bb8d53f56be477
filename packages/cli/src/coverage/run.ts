import type { Diagnostic } from "@profkit/primitives";
import { type CoverageReport, type FailedGate, failedGates, loadCoverage } from "@profkit/profiles/coverage";
import { CommandError, UsageError } from "../failure.js";
import { files } from "../io/files.js";
import { printMessage } from "../terminal/messages.js";
import { withProgressBars } from "../terminal/progress.js";
import type { CoverageFlags } from "./options.js";
import { checkIsNoSource } from "./output-check.js";
import { CoverageWarnings } from "./warnings.js";

/** The arguments of a `cov` command. */
export interface CoverageArguments<Flags extends CoverageFlags = CoverageFlags> {
  readonly binary: string | undefined;
  readonly sources: readonly string[];
  readonly flags: Flags;
  /** The one file that the command writes, if it has one. */
  readonly outputPath?: string;
}

/** Writes a report. `diagnostics` grows as sources are read. */
export type Output = (report: CoverageReport, diagnostics: readonly Diagnostic[]) => void | Promise<void>;

const GATED = {
  lines: "lines",
  functions: "functions",
  regions: "regions",
  branches: "branches",
  mcdc: "MC/DC conditions",
  changed: "changed lines",
} as const;

/** Loads the coverage, has it written, prints the warnings, and then fails if a gate does. */
export async function runCoverage(given: CoverageArguments, output: Output): Promise<void> {
  const { binary, sources, flags, outputPath = "-" } = given;
  const binaries = [binary ?? [], flags.object ?? []].flat();
  checkInputs(binaries, flags);
  const warnings = new CoverageWarnings();
  let failed: FailedGate[];
  try {
    const report = await withProgressBars((draw) =>
      loadCoverage({
        ...flags,
        binaries,
        files,
        profiles: flags.instrProfile ?? [],
        sources: [...sources, ...(flags.sources ?? [])],
        llvmRelease: flags.llvm,
        compilationDirectory: flags.compilationDir,
        onDiagnostic: (diagnostic) => warnings.add(diagnostic),
        onProgress: (done, total, stage) => draw(stage === "merging" ? "Merging" : "Reading", done, total),
      }),
    );
    checkIsNoSource(outputPath, report);
    // Some outputs go on to narrow the coverage to the changed lines.
    failed = failedGates(report, {
      lines: flags.failUnderLines,
      functions: flags.failUnderFunctions,
      regions: flags.failUnderRegions,
      branches: flags.failUnderBranches,
      mcdc: flags.failUnderMcdc,
      changed: flags.failUnderChanged,
    });
    await output(report, warnings.all);
  } finally {
    warnings.print();
  }
  const messages = failed.map(describeGate);
  const last = messages.pop();
  for (const message of messages) printMessage("error", message);
  if (last) throw new CommandError(last);
}

function checkInputs(binaries: readonly string[], flags: CoverageFlags): void {
  if (flags.debuginfod)
    throw new UsageError("--debuginfod is not supported: pass the binaries, or --debug-file-directory");
  if (!flags.instrProfile && !flags.emptyProfile) throw new UsageError("give --instr-profile, or --empty-profile");
  if (binaries.length === 0 && !flags.debugFileDirectory) throw new UsageError("no binary was given");
  if (flags.failUnderChanged !== undefined && (flags.changedSince ?? flags.diff) === undefined) {
    throw new UsageError("--fail-under-changed needs --changed-since or --diff");
  }
}

function describeGate({ measure, minimum, covered, total }: FailedGate): string {
  const gate = `--fail-under-${measure} ${minimum}`;
  if (total === 0) return `there are no ${GATED[measure]} to measure for ${gate}`;
  // Rounded down, so that a failure never reads as the least that passes.
  const percent = (Math.floor((10_000 * covered) / total) / 100).toFixed(2);
  return `${percent}% of the ${GATED[measure]} are covered (${covered} of ${total}), which is below ${gate}`;
}
