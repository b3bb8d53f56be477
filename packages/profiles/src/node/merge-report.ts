import { type Diagnostic, FormatError } from "@profkit/primitives";
import { type JobOptions, type OnDiagnostic, OptionError } from "../job/job.js";
import { counted, formatCount } from "../text/figures.js";
import { jsonPieces } from "../text/json.js";
import { Files, type FilesOption } from "./files.js";
import { failedGate, type GateOptions, type InputCounts, totalOf } from "./gates.js";
import type { InputOptions, MergeInput } from "./inputs.js";
import type { Failure, Outcome } from "./outcome.js";
import { describeError } from "./system-errors.js";

/** What became of a merge and of each of its inputs. This is also the JSON of its `report`. */
export interface MergeReport {
  readonly output?: string;
  readonly succeeded: boolean;
  /** Why the merge failed. */
  readonly error?: string;
  readonly counts: Readonly<InputCounts>;
  /** What writing the output lost. */
  readonly warnings: readonly ReportedWarning[];
  readonly inputs: readonly ReportedInput[];
}

/** One input of a {@link MergeReport}. */
export interface ReportedInput {
  readonly path: string;
  readonly weight: bigint;
  /** `refused` is for a whole file that does not belong. */
  readonly fate: Outcome["status"];
  /** If it was merged. */
  readonly warnings?: readonly ReportedWarning[];
  /** If it failed, as are `message` and `remedy`. */
  readonly code?: string;
  readonly message?: string;
  readonly remedy?: string;
}

/** One cause of warnings, with the functions that it concerns. */
export interface ReportedWarning {
  readonly code: string;
  readonly message: string;
  readonly functions: readonly string[];
}

/** The options of an {@link InputLog}. */
export interface InputLogOptions extends GateOptions, InputOptions, JobOptions, FilesOption {}

/** Keeps what became of each input, and decides whether the merge lost too much. */
export class InputLog {
  private readonly counts: InputCounts = { merged: 0, empty: 0, damaged: 0, refused: 0 };
  private readonly rows: ReportedInput[] = [];
  private readonly mergedFiles = new Set<string>();
  private readonly options: InputLogOptions;
  private repeated = 0;
  private firstFailure: Failure | undefined;
  private outputWarnings: Diagnostic[] = [];

  constructor(options: InputLogOptions) {
    this.options = options;
  }

  /** How many inputs were recorded or carried over. */
  get total(): number {
    return totalOf(this.counts);
  }

  /** Notes an input's outcome, and passes on its diagnostics. */
  record({ path, weight, identity }: MergeInput, outcome: Outcome): void {
    const { onDiagnostic, failureMode = "any" } = this.options;
    const row = { path, weight, fate: outcome.status };
    this.counts[outcome.status]++;
    if (outcome.status === "merged") {
      if (identity !== undefined && this.mergedFiles.size === this.mergedFiles.add(identity).size) this.repeated++;
      for (const warning of outcome.warnings) onDiagnostic?.({ ...warning, input: path });
      this.rows.push({ ...row, warnings: byCause(outcome.warnings) });
    } else if (outcome.status === "empty") {
      onDiagnostic?.({ code: "empty", message: "empty files are skipped", input: path });
      this.rows.push(row);
    } else {
      const { status, code, message, remedy, remedyCode } = outcome;
      const level = status === "damaged" && failureMode !== "any" ? undefined : "error";
      onDiagnostic?.({ code: "bad-input", level, message, remedy, remedyCode, input: path });
      this.firstFailure ??= outcome;
      this.rows.push({ ...row, code, message, remedy });
    }
  }

  /** Counts inputs that an earlier run already put into the output. */
  carryOver(merged: number): void {
    this.counts.merged += merged;
  }

  /** Makes a result, and keeps its warnings in place of those of any earlier one. */
  makeOutput<Result>(make: (onDiagnostic: OnDiagnostic) => Result): Result {
    this.outputWarnings = [];
    return make((warning) => this.outputWarnings.push(warning));
  }

  /**
   * Checks the gates, calls `finish` if they pass, and writes the report either way. `consequence` opens the message of
   * a failed gate.
   */
  conclude(finish: () => void, consequence = "nothing was written"): MergeReport {
    const { onDiagnostic } = this.options;
    try {
      const failure = failedGate(this.counts, this.repeated, this.options);
      if (failure) {
        const error = new FormatError({ ...failure, message: `${consequence}: ${failure.message}` });
        throw Object.assign(error, { cause: this.firstFailure?.message });
      }
      finish();
    } catch (error) {
      this.abort(error);
    } finally {
      for (const warning of this.outputWarnings) onDiagnostic?.(warning);
    }
    const { damaged } = this.counts;
    const message = `skipped ${counted(damaged, "damaged input")} of ${formatCount(this.total)}`;
    if (damaged > 0) onDiagnostic?.({ code: "skipped-inputs", message });
    return this.writeReport(undefined);
  }

  /** Ends a merge that failed, so that no earlier report stands for it. */
  abort(error: unknown): never {
    // The fault can be that the report's path is an input's.
    const isAboutReport = error instanceof OptionError && error.option === "report";
    if (!isAboutReport) this.writeReport(describeError(error));
    throw error;
  }

  private writeReport(error: string | undefined): MergeReport {
    const { report: path, output, files = new Files() } = this.options;
    const summary = { output, succeeded: error === undefined, error, counts: this.counts };
    const report = { ...summary, warnings: byCause(this.outputWarnings), inputs: this.rows };
    if (path !== undefined) files.write(path, jsonPieces(report));
    return report;
  }
}

function byCause(warnings: readonly Diagnostic[]): ReportedWarning[] {
  const rows = new Map<string, ReportedWarning & { functions: string[] }>();
  for (const { code, message, functionName } of warnings) {
    if (!rows.has(message)) rows.set(message, { code, message, functions: [] });
    if (functionName !== undefined) rows.get(message)?.functions.push(functionName);
  }
  return [...rows.values()];
}
