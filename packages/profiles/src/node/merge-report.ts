import { readFileSync } from "node:fs";
import { type Diagnostic, FormatError } from "@profkit/primitives";
import { type JobOptions, type OnDiagnostic, OptionError } from "../job/job.js";
import { counted, formatCount } from "../text/figures.js";
import { jsonPieces } from "../text/json.js";
import { statusOf } from "./file-identity.js";
import { Files, type FilesOption } from "./files.js";
import { failedGate, type GateOptions, hasShardGate, type InputCounts, type Tally, totalOf } from "./gates.js";
import type { InputOptions, MergeInput } from "./inputs.js";
import type { Failure, Outcome } from "./outcome.js";
import { STANDARD_OUTPUT } from "./output-checks.js";
import { type ShardReport, sha256Of } from "./shard-reports.js";
import { type MergedFile, pairShards, type Shard, shardFaults } from "./shards.js";
import { describeError } from "./system-errors.js";

/** What became of a merge and of each of its inputs. This is also the JSON of its `report`. */
export interface MergeReport {
  readonly output?: string;
  /** Set in a report that is written, so that a later merge can tell its output. */
  readonly outputSha256?: string;
  readonly shard?: string;
  readonly succeeded: boolean;
  /** Why the merge failed. */
  readonly error?: string;
  readonly counts: Readonly<InputCounts>;
  /** How many runs are behind the merged inputs. An input is one, or as many as its own report says. */
  readonly runs: number;
  /** How many were empty or damaged, here or in the shards. */
  readonly skippedRuns: number;
  /** The earlier merges whose reports were among the inputs, if any were. */
  readonly shards?: readonly Shard[];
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
export interface InputLogOptions extends GateOptions, InputOptions, JobOptions, FilesOption {
  /** What the report calls this merge, for a later one that gates on its shards. */
  readonly shard?: string;
  /** Told the report, whether or not the merge succeeds. */
  readonly onReport?: (report: MergeReport) => void;
}

/** Keeps what became of each input, and decides whether the merge lost too much. */
export class InputLog {
  private readonly counts: InputCounts = { merged: 0, empty: 0, damaged: 0, refused: 0 };
  private readonly rows: ReportedInput[] = [];
  private readonly identities = new Set<string>();
  private readonly mergedFiles: MergedFile[] = [];
  private readonly shardReports: ShardReport[] = [];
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

  /** Notes an input's outcome, and passes on its diagnostics. `sha256` is the digest of its bytes. */
  record(input: MergeInput, outcome: Outcome, sha256?: string): void {
    const { path, weight } = input;
    const { onDiagnostic, failureMode = "any" } = this.options;
    const row = { path, weight, fate: outcome.status };
    this.counts[outcome.status]++;
    if (outcome.status === "merged") {
      if (this.isRepeat(input)) this.repeated++;
      else this.mergedFiles.push({ path, sha256 });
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

  /** Notes an input that is the report of an earlier merge. */
  recordShard(input: MergeInput, report: ShardReport): void {
    if (!this.isRepeat(input)) this.shardReports.push(report);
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
    const tally = this.tally();
    for (const message of hasShardGate(this.options) ? [] : shardFaults(tally.shards)) {
      onDiagnostic?.({ code: "lost-shard", message });
    }
    try {
      const failure = failedGate(tally, this.options);
      if (failure) {
        const error = new FormatError({ ...failure, message: [consequence || [], failure.message].flat().join(": ") });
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

  private isRepeat({ identity }: MergeInput): boolean {
    return identity !== undefined && this.identities.size === this.identities.add(identity).size;
  }

  private tally(): Tally {
    const { counts, repeated } = this;
    const shards = pairShards(this.shardReports, this.mergedFiles);
    const merged = shards.filter(({ profile }) => profile !== undefined);
    const runs = merged.reduce((sum, shard) => sum + shard.runs, counts.merged - repeated - merged.length);
    const skippedRuns = merged.reduce((sum, shard) => sum + shard.skippedRuns, counts.empty + counts.damaged);
    return { counts, repeated, runs, skippedRuns, shards };
  }

  private writeReport(error: string | undefined): MergeReport {
    const { report: path, output, shard, onReport, files = new Files() } = this.options;
    const { counts, runs, skippedRuns, shards } = this.tally();
    const succeeded = error === undefined;
    const outputSha256 = succeeded && path !== undefined ? digestOfFile(output) : undefined;
    const summary = { output, outputSha256, shard, succeeded, error, counts, runs, skippedRuns };
    const details = { warnings: byCause(this.outputWarnings), inputs: this.rows };
    const report = { ...summary, shards: shards.length > 0 ? shards : undefined, ...details };
    if (path !== undefined) files.write(path, jsonPieces(report));
    onReport?.(report);
    return report;
  }
}

function digestOfFile(path: string | undefined): string | undefined {
  const isFile = path !== undefined && !STANDARD_OUTPUT.test(path) && statusOf(path)?.isFile();
  return isFile ? sha256Of(readFileSync(path)) : undefined;
}

function byCause(warnings: readonly Diagnostic[]): ReportedWarning[] {
  const rows = new Map<string, ReportedWarning & { functions: string[] }>();
  for (const { code, message, functionName } of warnings) {
    if (!rows.has(message)) rows.set(message, { code, message, functions: [] });
    if (functionName !== undefined) rows.get(message)?.functions.push(functionName);
  }
  return [...rows.values()];
}
