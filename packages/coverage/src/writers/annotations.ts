// The lines that annotated source shows under a line: its branches and its MC/DC decisions.
import { FALSE_FOLDED, TRUE_FOLDED } from "../flags.js";
import { tallyConditions } from "../mcdc/decision.js";
import type { Branches, Decision } from "../model.js";
import { percentOf, twoDecimals } from "../summary.js";
import { paint } from "./paint.js";

export interface BranchStyle {
  readonly asPercent: boolean;
  readonly colours: boolean;
  readonly formatCount: (count: bigint) => string;
}

const UNITS = " kMGTPE";

/** Three digits, cut and not rounded, and a unit: `1.23k`. */
export function shortCount(count: bigint): string {
  const digits = `${count}`;
  if (digits.length <= 3) return digits;
  const whole = digits.length % 3 || 3;
  const fraction = whole < 3 ? `.${digits.slice(whole, 3)}` : "";
  return digits.slice(0, whole) + fraction + UNITS[Math.floor((digits.length - 1) / 3)];
}

export function branchLine(branches: Branches, row: number, style: BranchStyle): string {
  const start = `  Branch (${branches.lines[row]}:${branches.columns[row]}): [`;
  const flags = branches.flags[row];
  if (flags === (TRUE_FOLDED | FALSE_FOLDED)) return `${start}Folded - Ignored]`;
  const total = Number(branches.trueCounts[row] + branches.falseCounts[row]);
  const outcome = (label: string, count: bigint, isFolded: number): string => {
    if (isFolded) return "Folded";
    const value = style.asPercent
      ? `${twoDecimals(percentOf({ covered: Number(count), total }))}%`
      : style.formatCount(count);
    return `${paint(label, style.colours && count === 0n && "onRed")}: ${value}`;
  };
  const ifTrue = outcome("True", branches.trueCounts[row], flags & TRUE_FOLDED);
  return `${start}${ifTrue}, ${outcome("False", branches.falseCounts[row], flags & FALSE_FOLDED)}]`;
}

export function decisionLines(decision: Decision, colours: boolean): string[] {
  const { line, column, endLine, endColumn, conditions, testVectors } = decision;
  const percent = percentOf(tallyConditions([decision]));
  const letter = (value: boolean | undefined): string => (value === undefined ? "-" : value ? "T" : "F");
  const vectors = testVectors.map(({ values, result }, index) => {
    const cells = values.map((value, condition) => (conditions[condition].folded ? "C" : letter(value)));
    return `  ${index + 1} { ${cells.join(",  ")}  = ${letter(result)}      }`;
  });
  const pairs = conditions.map(({ folded, pair }, index) => {
    const verdict = folded ? "constant folded" : pair ? `covered: (${pair[0] + 1},${pair[1] + 1})` : "not covered";
    return `  C${index + 1}-Pair: ${verdict}`;
  });
  return [
    `---> MC/DC Decision Region (${line}:${column}) to (${endLine}:${endColumn})`,
    "",
    `  Number of Conditions: ${conditions.length}`,
    ...conditions.map((condition, index) => `     Condition C${index + 1} --> (${condition.line}:${condition.column})`),
    "",
    "  Executed MC/DC Test Vectors:",
    "",
    `     ${vectors.length > 0 ? `${conditions.map((_, index) => `C${index + 1}`).join(", ")}    Result` : "None."}`,
    ...vectors,
    "",
    ...pairs,
    `  MC/DC Coverage for Decision: ${paint(`${twoDecimals(percent)}%`, colours && percent < 100 && "onRed")}`,
    "",
  ];
}
