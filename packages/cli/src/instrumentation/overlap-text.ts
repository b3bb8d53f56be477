import type { Overlap, OverlapMeasure, ProfileOverlap } from "@profkit/instrprof-format";
import { fixed, printable } from "../terminal/text.js";

const LABELS: readonly (readonly [OverlapMeasure, string])[] = [
  ["counters", "Edge"],
  ["callSites", "IndirectCall"],
  ["memorySizeSites", "MemOP"],
  ["vtableSites", "VTable"],
];

/** The text of `llvm-profdata overlap`, which scripts parse. */
export function* overlapLines(result: ProfileOverlap, basePath: string, testPath: string): Generator<string> {
  const { counters, mismatchedFunctions, testOnlyFunctions } = result;
  if (counters.baseTotal === 0n || counters.testTotal === 0n) {
    yield `Sum of edge counts for profile ${printable(counters.baseTotal === 0n ? basePath : testPath)} is 0.`;
    return;
  }
  for (const listed of result.functions) {
    yield "Function level:";
    yield `  Function: ${printable(listed.name)} (Hash=${listed.hash})`;
    yield `  # of edge counters overlap: ${listed.counterCount}`;
    for (const [measure, label] of LABELS) yield* measureLines(label, listed[measure], []);
  }
  yield printable(`Profile overlap information for base_profile: ${basePath} and test_profile: ${testPath}`);
  yield "Program level:";
  yield `  # of functions overlap: ${result.matchedFunctions}`;
  if (mismatchedFunctions > 0) yield `  # of functions mismatch: ${mismatchedFunctions}`;
  if (testOnlyFunctions > 0) yield `  # of functions only in test_profile: ${testOnlyFunctions}`;
  for (const [measure, label] of LABELS) {
    const { mismatched, testOnly } = result[measure];
    yield* measureLines(label, result[measure], [
      ...(mismatchedFunctions > 0 ? [`  Mismatched count percentage (${label}): ${percentage(mismatched)}`] : []),
      ...(testOnlyFunctions > 0
        ? [`  Percentage of ${label} profile only in test_profile: ${percentage(testOnly)}`]
        : []),
    ]);
  }
}

function measureLines(label: string, { overlap, baseTotal, testTotal }: Overlap, unmatched: string[]): string[] {
  if (baseTotal === 0n && testTotal === 0n) return [];
  return [
    `  ${label} profile overlap: ${percentage(overlap)}`,
    ...unmatched,
    `  ${label} profile base count sum: ${baseTotal}`,
    `  ${label} profile test count sum: ${testTotal}`,
  ];
}

function percentage(share: number): string {
  return `${fixed(share * 100, 3)}%`;
}
