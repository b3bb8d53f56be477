// What `sample generate` and `probes profile` share: running the job, writing its profiles, and the report.
import { fstatSync } from "node:fs";
import type { Diagnostic } from "@profkit/primitives";
import { type SampleFileOptions, sampleFile } from "@profkit/profiles";
import { describeError } from "@profkit/profiles/files";
import type { SampleFormat, SampleProfile } from "@profkit/sample-profile";
import type { GenerateFileOptions } from "@profkit/sample-profile/node";
import { files } from "../io/files.js";
import { printJson } from "../io/output.js";
import { optimizeSooner } from "../jit.js";
import { withDiagnostics } from "../terminal/diagnostics.js";
import { withProgress } from "../terminal/progress.js";
import { remedyOf } from "../terminal/remedies.js";

/** What `--report` holds. */
export interface Outcome {
  readonly warnings: readonly Diagnostic[];
  readonly [figure: string]: unknown;
}

/** Runs a job on an input, with a progress bar, and prints its warnings. */
export async function runOn<Result extends { readonly warnings: readonly Diagnostic[] }>(
  input: string,
  job: (context: GenerateFileOptions) => Promise<Result>,
): Promise<Result> {
  optimizeSooner();
  files.noteInput(input, input === "-" ? fstatSync(0, { bigint: true }) : undefined);
  const result = await withProgress("Reading samples", (onProgress) =>
    job({ onProgress, openFile: (path) => files.open(path) }),
  );
  withDiagnostics((onDiagnostic) => result.warnings.forEach(onDiagnostic));
  return result;
}

export function writeProfile(
  path: string,
  profile: SampleProfile,
  options: SampleFileOptions & { readonly format: SampleFormat },
): void {
  files.write(
    path,
    withDiagnostics((onWarning) => sampleFile(profile, options.format, options, onWarning)),
  );
}

/** Writes what some work returns to `path`, if there is one, or else why it failed. */
export async function withReport(path: string | undefined, work: () => Promise<Outcome>): Promise<void> {
  const write = (content: object): void => {
    if (path !== undefined) printJson(content, path);
  };
  const outcome = await work().catch((error: Error) => {
    // Otherwise the report of an earlier run would stand for this one.
    write({ succeeded: false, error: describeError(error) });
    throw error;
  });
  const warnings = outcome.warnings.map((warning) => ({
    ...warning,
    remedy: remedyOf(warning),
    remedyCode: undefined,
  }));
  write({ succeeded: true, ...outcome, warnings });
}
