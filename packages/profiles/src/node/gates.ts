import { FormatError, type FormatErrorCode } from "@profkit/primitives";
import { counted, formatCount } from "../text/figures.js";
import type { Outcome } from "./outcome.js";
import { missingShards, runsByShard, type Shard, shardFaults } from "./shards.js";

/** How much of its input a merge may lose. */
export interface GateOptions {
  /** With `any`, the default, a damaged input fails the merge. With `all` or `warn` it is skipped. */
  readonly failureMode?: "any" | "all" | "warn";
  /** Fails if more runs than this, or a larger share of them, are damaged or empty, here or in the shards. */
  readonly maxSkipped?: number | `${number}%`;
  /** Fails if fewer inputs than this are merged. A file that is given twice counts once. */
  readonly expectInputs?: number;
  /** Fails if fewer runs than this are merged. An input is one run, or as many as its report among the inputs says. */
  readonly expectRuns?: number;
  /** Fails unless this many shards, or those with these names, are among the inputs, each with its report. */
  readonly expectShards?: number | readonly string[];
  /** Passes even if no input is usable. */
  readonly allowEmpty?: boolean;
}

/** How many inputs had each outcome. */
export type InputCounts = Record<Outcome["status"], number>;

/** What the gates judge. */
export interface Tally {
  readonly counts: Readonly<InputCounts>;
  /** How many of the merged inputs were files that had come before. */
  readonly repeated: number;
  readonly runs: number;
  readonly skippedRuns: number;
  readonly shards: readonly Shard[];
}

type Gate = (tally: Tally, options: GateOptions) => FormatError | undefined;

export function totalOf(counts: InputCounts): number {
  return counts.merged + counts.empty + counts.damaged + counts.refused;
}

export function hasShardGate({ expectRuns, expectShards }: GateOptions): boolean {
  return (expectRuns ?? expectShards) !== undefined;
}

/** The error of the first gate that a merge fails. */
export function failedGate(tally: Tally, options: GateOptions): FormatError | undefined {
  const gates: Gate[] = [badInputs, lostShards, noInput, tooManySkipped, tooFewInputs, tooFewRuns];
  return gates.map((gate) => gate(tally, options)).find(Boolean);
}

function gateError(code: FormatErrorCode, message: string, remedyCode?: string): FormatError {
  return new FormatError({ code, message, remedyCode });
}

function badInputs({ counts }: Tally, { failureMode = "any" }: GateOptions): FormatError | undefined {
  const { merged, damaged, refused } = counts;
  const total = totalOf(counts);
  const share = total === 1 ? "the only input" : `${formatCount(refused + damaged)} of ${counted(total, "input")}`;
  if (refused > 0) return gateError("mismatch", `${share} cannot be merged`);
  if (damaged === 0 || failureMode !== "any") return undefined;
  return gateError("malformed", `${share} cannot be read`, merged > 0 ? "skip-damaged" : undefined);
}

function lostShards({ shards }: Tally, options: GateOptions): FormatError | undefined {
  if (!hasShardGate(options)) return undefined;
  const missing = options.expectShards === undefined ? undefined : missingShards(shards, options.expectShards);
  const faults = [missing ?? [], shardFaults(shards)].flat();
  return faults.length > 0 ? gateError("missing", faults.join("; "), missing && "expect-shards") : undefined;
}

function noInput({ counts }: Tally, { allowEmpty }: GateOptions): FormatError | undefined {
  const { merged, empty, damaged } = counts;
  if (merged > 0 || allowEmpty) return undefined;
  const cause =
    empty + damaged > 0 ? `no input is usable (${empty} empty, ${damaged} damaged)` : "there is no input file";
  return gateError("missing", cause, "allow-empty");
}

function tooManySkipped(tally: Tally, { maxSkipped }: GateOptions): FormatError | undefined {
  const { skippedRuns, shards } = tally;
  const total = tally.runs + tally.repeated + skippedRuns;
  const measure = typeof maxSkipped === "string" ? (100 * skippedRuns) / total : skippedRuns;
  if (maxSkipped === undefined || !(measure > Number.parseFloat(`${maxSkipped}`))) return undefined;
  const share = `${formatCount(skippedRuns)} of ${counted(total, shards.length > 0 ? "run" : "input")}`;
  return gateError("limit", `${share} had to be skipped, and the limit is ${maxSkipped}`, "max-skipped");
}

function tooFewInputs({ counts, repeated }: Tally, { expectInputs = 0 }: GateOptions): FormatError | undefined {
  const { merged, empty, damaged } = counts;
  if (merged - repeated >= expectInputs) return undefined;
  const reasons = Object.entries({ empty, damaged, repeated }).filter(([, count]) => count > 0);
  const others = reasons.map(([reason, count]) => `${formatCount(count)} ${reason}`).join(", ");
  const message = `expected ${counted(expectInputs, "input")}, but got ${formatCount(merged - repeated)}`;
  return gateError("missing", others ? `${message}, not counting ${others}` : message, "expect-inputs");
}

function tooFewRuns({ runs, shards }: Tally, { expectRuns = 0 }: GateOptions): FormatError | undefined {
  if (runs >= expectRuns) return undefined;
  const message = `expected ${counted(expectRuns, "run")}, but got ${formatCount(runs)}`;
  return gateError("missing", shards.length > 0 ? `${message}: ${runsByShard(shards)}` : message, "expect-runs");
}
