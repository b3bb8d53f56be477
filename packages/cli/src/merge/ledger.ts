import { CommandError, UsageError } from "../failure.js";
import { type Content, printJson } from "../io/output.js";
import { printMessage, warn } from "../terminal/messages.js";
import { counted, formatCount } from "../terminal/text.js";
import { type Warning, WarningSummary } from "../terminal/warning-summary.js";
import type { Accumulator, MergeInput } from "./accumulator.js";
import type { Outcome } from "./add-input.js";
import type { CommonMergeOptions } from "./options.js";

type Fate = Outcome["fate"];
type Failure = Extract<Outcome, { message: string }>;

const FAILURES_PRINTED = 10;

/** Keeps each input's fate, and decides whether the merge lost too much. */
export class Ledger {
  readonly warnings = new WarningSummary();
  private readonly counts: Record<Fate, number> = { merged: 0, empty: 0, damaged: 0, refused: 0 };
  private readonly reportRows: object[] = [];
  private outputWarnings: Warning[] = [];
  private readonly failure: string;
  private readonly options: CommonMergeOptions;
  private failures = 0;

  /** `failure` says what a failed check means for the output. */
  constructor(options: CommonMergeOptions, { failure = "nothing was written" }: { readonly failure?: string } = {}) {
    this.options = options;
    this.failure = failure;
  }

  record({ path, weight }: MergeInput, outcome: Outcome): void {
    this.counts[outcome.fate]++;
    if (outcome.fate === "merged") for (const warning of outcome.warnings) this.warnings.add(warning, path);
    else if (outcome.fate === "empty") this.warnings.add({ code: "empty", message: "empty files are skipped" }, path);
    else this.printFailure(outcome);
    if (this.options.report !== undefined) this.reportRows.push({ path, weight, ...reportedOutcome(outcome) });
  }

  /** Counts inputs that an earlier run already put into the output. */
  carryOver(merged: number): void {
    this.counts.merged += merged;
  }

  /** Makes the output, and keeps its warnings in place of those of any earlier one. */
  finishOutput(accumulator: Accumulator): Content {
    this.outputWarnings = [];
    return accumulator.finish((warning) => this.outputWarnings.push(warning));
  }

  /** Checks the fates, writes the output if they pass, and writes `--report` either way. */
  conclude(writeResult: () => void): void {
    let error: string | undefined;
    try {
      this.check();
      writeResult();
    } catch (failure) {
      error = (failure as Error).message;
      throw failure;
    } finally {
      for (const warning of this.outputWarnings) this.warnings.add(warning);
      this.warnings.print();
      this.writeReport(error);
    }
    const { damaged } = this.counts;
    if (damaged > 0) warn(`skipped ${counted(damaged, "damaged input")} of ${formatCount(this.total)}`);
  }

  /** Ends a merge that failed before its inputs had their fates, so that no earlier `--report` stands for it. */
  abort(error: unknown): never {
    if (!(error instanceof UsageError)) this.writeReport((error as Error).message);
    throw error;
  }

  get total(): number {
    return Object.values(this.counts).reduce((sum, count) => sum + count);
  }

  private printFailure({ fate, message, remedy }: Failure): void {
    if (++this.failures > FAILURES_PRINTED) return;
    const skipped = fate === "damaged" && this.options.failureMode !== "any";
    printMessage(skipped ? "warning" : "error", message, this.failures === 1 || !skipped ? remedy : undefined);
  }

  private check(): void {
    const { merged, empty, damaged, refused } = this.counts;
    const { failureMode, allowEmpty, maxSkipped, expectInputs = 0 } = this.options;
    const of = (count: number): string => `${formatCount(count)} of ${counted(this.total, "input")}`;
    const fail = (cause: string, remedy?: string): CommandError =>
      new CommandError(`${this.failure}: ${cause}`, { remedy });
    if (refused > 0) throw fail(`${of(refused + damaged)} cannot be merged`);
    if (damaged > 0 && failureMode === "any") {
      throw fail(`${of(damaged)} cannot be read`, merged > 0 ? "--failure-mode=all skips such inputs." : undefined);
    }
    if (merged === 0 && !allowEmpty) {
      const cause =
        this.total === 0 ? "there is no input file" : `no input is usable (${empty} empty, ${damaged} damaged)`;
      throw fail(cause, "--allow-empty writes an empty profile.");
    }
    const skipped = empty + damaged;
    if (maxSkipped && (maxSkipped.isPercent ? (100 * skipped) / this.total : skipped) > maxSkipped.most) {
      throw fail(
        `${of(skipped)} had to be skipped, over --max-skipped=${maxSkipped.most}${maxSkipped.isPercent ? "%" : ""}`,
      );
    }
    if (merged < expectInputs) throw fail(`${of(merged)} could be merged, under --expect-inputs=${expectInputs}`);
  }

  private writeReport(error: string | undefined): void {
    const { report, output } = this.options;
    if (report === undefined) return;
    const summary = { output, succeeded: error === undefined, error, counts: this.counts };
    printJson({ ...summary, warnings: tally(this.outputWarnings), inputs: this.reportRows }, report);
  }
}

function reportedOutcome(outcome: Outcome): object {
  return outcome.fate === "merged" ? { fate: outcome.fate, warnings: tally(outcome.warnings) } : outcome;
}

/** One row for each cause, with the functions that it concerns. */
function tally(warnings: readonly Warning[]): object[] {
  const rows = new Map<string, { code: string; message: string; functions: string[] }>();
  for (const { code, message, functionName } of warnings) {
    if (!rows.has(message)) rows.set(message, { code, message, functions: [] });
    if (functionName !== undefined) rows.get(message)?.functions.push(functionName);
  }
  return [...rows.values()];
}
