import type { Condition, Decision } from "@profkit/coverage";
import { element } from "../dom.js";

/** An MC/DC decision: a column for each test vector that ran, and for each condition the pair that covers it. */
export function decisionTable(decision: Decision, textOf: (condition: Condition) => string): HTMLElement {
  const { conditions, testVectors } = decision;
  const letterOf = (value: boolean | undefined): string => (typeof value === "boolean" ? (value ? "T" : "F") : "–");
  const conditionRow = (condition: Condition, at: number): HTMLElement => {
    const { pair, folded } = condition;
    const verdict = pair ? `covered by ${pair[0] + 1} and ${pair[1] + 1}` : folded ? "constant" : "not covered";
    return element(
      "tr",
      element("th.code", textOf(condition)),
      element(pair || folded ? "td.muted" : "td.zero", verdict),
      ...testVectors.map(({ values }, row) => element(pair?.includes(row) ? "td.paired" : "td", letterOf(values[at]))),
    );
  };
  const numbers = testVectors.map((_, row) => element("th", String(row + 1)));
  const results = testVectors.map(({ result }) => element("td", letterOf(result)));
  const table = element(
    "table",
    element("tr", element("th", "Condition"), element("th", "Test vectors that ran:"), ...numbers),
    ...conditions.map(conditionRow),
    element("tr", element("th", "Result"), element("td"), ...results),
  );
  return element("div.decision", table);
}
