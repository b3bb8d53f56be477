import { FormatError, type FormatErrorCode } from "@profkit/primitives";
import { counted, formatCount } from "../text/figures.js";
import type { Outcome } from "./outcome.js";

/** How much of its input a merge may lose. */
export interface GateOptions {
  /** With `any`, the default, a damaged input fails the merge. With `all` or `warn` it is skipped. */
  readonly failureMode?: "any" | "all" | "warn";
  /** Fails if more inputs than this, or a larger share of them, are damaged or empty. */
  readonly maxSkipped?: number | `${number}%`;
  /** Fails if fewer inputs than this are merged. A file that is given twice counts once. */
  readonly expectInputs?: number;
  /** Passes even if no input is usable. */
  readonly allowEmpty?: boolean;
}

/** How many inputs had each outcome. */
export type InputCounts = Record<Outcome["status"], number>;

export function totalOf(counts: InputCounts): number {
  return counts.merged + counts.empty + counts.damaged + counts.refused;
}

export function gateError(code: FormatErrorCode, message: string, remedyCode?: string): FormatError {
  return new FormatError({ code, message, remedyCode });
}

/** The error of the first gate that a merge fails. `repeated` of the merged inputs were files that had come before. */
export function failedGate(counts: InputCounts, repeated: number, options: GateOptions): FormatError | undefined {
  const { merged, empty, damaged, refused } = counts;
  const { failureMode = "any", allowEmpty, maxSkipped, expectInputs = 0 } = options;
  const total = totalOf(counts);
  const of = (count: number): string => `${formatCount(count)} of ${counted(total, "input")}`;
  if (refused > 0) return gateError("mismatch", `${of(refused + damaged)} cannot be merged`);
  if (damaged > 0 && failureMode === "any") {
    return gateError("malformed", `${of(damaged)} cannot be read`, merged > 0 ? "skip-damaged" : undefined);
  }
  if (merged === 0 && !allowEmpty) {
    const cause = total === 0 ? "there is no input file" : `no input is usable (${empty} empty, ${damaged} damaged)`;
    return gateError("missing", cause, "allow-empty");
  }
  if (exceeds(empty + damaged, total, maxSkipped)) {
    return gateError(
      "limit",
      `${of(empty + damaged)} had to be skipped, and the limit is ${maxSkipped}`,
      "max-skipped",
    );
  }
  const distinct = merged - repeated;
  if (distinct >= expectInputs) return undefined;
  const reasons = Object.entries({ empty, damaged, repeated }).filter(([, count]) => count > 0);
  const others = reasons.map(([reason, count]) => `${formatCount(count)} ${reason}`).join(", ");
  const message = `expected ${counted(expectInputs, "input")}, but got ${formatCount(distinct)}`;
  return gateError("missing", others ? `${message} (and ${others})` : message, "expect-inputs");
}

/** Whether `count` of `total` is over a limit, which is a count or a percentage. */
export function exceeds(count: number, total: number, limit: GateOptions["maxSkipped"]): boolean {
  if (limit === undefined) return false;
  return typeof limit === "number" ? count > limit : (100 * count) / total > Number.parseFloat(limit);
}
