import type { overlapSamples } from "@profkit/profiles";
import { fixed, printable } from "@profkit/profiles/text";

type Overlap = ReturnType<typeof overlapSamples>;

const COLUMNS = {
  "Base weight": 0,
  "Test weight": 15,
  Similarity: 30,
  Overlap: 43,
  "Base unique": 53,
  "Test unique": 67,
  "Base samples": 81,
  "Test samples": 96,
  "Function name": 111,
};

/** The text of `llvm-profdata overlap --sample`. */
export function* sampleOverlapLines(overlap: Overlap, basePath: string, testPath: string): Generator<string> {
  const { baseSamples, testSamples } = overlap;
  const [base, test] = [printable(basePath), printable(testPath)];
  if (baseSamples === 0n) yield `Sum of sample counts for profile ${base} is 0.`;
  if (testSamples === 0n) yield `Sum of sample counts for profile ${test} is 0.`;
  if (baseSamples === 0n || testSamples === 0n) return;
  yield `Profile overlap information for base_profile: ${base} and test_profile: ${test}`;
  yield "Program level:";
  yield `  Whole program profile similarity: ${percentage(overlap.similarity, 1, 3)}`;
  yield `  Whole program sample overlap: ${percentage(overlap.sharedSamples, overlap.unionSamples, 3)}`;
  yield `    percentage of samples unique in base profile: ${percentage(overlap.baseOnlySamples, baseSamples, 3)}`;
  yield `    percentage of samples unique in test profile: ${percentage(overlap.testOnlySamples, testSamples, 3)}`;
  yield `    total samples in base profile: ${baseSamples}`;
  yield `    total samples in test profile: ${testSamples}`;
  yield* countLines("Function", "functions", overlap.functions);
  yield* countLines("Hot-function", "hot functions", overlap.hotFunctions);
  yield* countLines("Hot-block", "hot blocks", overlap.hotBlocks);
  if (overlap.entries.length > 0) yield* entryLines(overlap);
}

function* countLines(
  title: string,
  things: string,
  { shared, baseOnly, testOnly }: Overlap["functions"],
): Generator<string> {
  yield `  ${title} overlap: ${percentage(shared, shared + baseOnly + testOnly, 3)}`;
  yield `    overlap ${things}: ${shared}`;
  yield `    ${things} unique in base profile: ${baseOnly}`;
  yield `    ${things} unique in test profile: ${testOnly}`;
}

function* entryLines(whole: Overlap): Generator<string> {
  yield "Function-level details:";
  yield inColumns(Object.keys(COLUMNS));
  for (const entry of whole.entries) {
    const shares = [
      [entry.baseSamples, whole.baseSamples],
      [entry.testSamples, whole.testSamples],
      [entry.similarity, 1],
      [entry.sharedSamples, entry.unionSamples],
      [entry.baseOnlySamples, entry.baseSamples],
      [entry.testOnlySamples, entry.testSamples],
    ].map(([part, all]) => percentage(part, all, 2));
    yield inColumns([...shares, `${entry.baseSamples}`, `${entry.testSamples}`, printable(entry.name)]);
  }
}

function inColumns(cells: readonly string[]): string {
  const starts = Object.values(COLUMNS);
  return cells.reduce((line, cell, index) => `${line} `.padEnd(starts[index]) + cell);
}

function percentage(part: bigint | number, whole: bigint | number, decimals: number): string {
  return `${fixed(whole > 0 ? (Number(part) / Number(whole)) * 100 : 0, decimals)}%`;
}
