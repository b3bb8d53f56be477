import { contentOf, outcomesOf } from "./branches.js";
import type { CountedLines } from "./counted-lines.js";
import { tallyOfDecision } from "./decisions.js";
import type { FileData } from "./file-data.js";

/** A kind of place that a key jumps to. */
export interface Stops {
  readonly title: string;
  readonly key: string;
  /** Its class in source.css. */
  readonly kind: "missed" | "partly" | "one-sided";
  /** In order. */
  readonly lines: readonly number[];
}

/** Of several lines in a row that did not run, only the first is a stop. */
export function stopsOf(file: FileData, counts: CountedLines, isShown: (line: number) => boolean): Stops[] {
  const counted = counts.counted.filter(isShown);
  const isMissed = (line: number): boolean => counts.stateOf(line) === "missed";
  const lacksOutcome = (line: number): boolean =>
    outcomesOf(counts.branches.get(line) ?? []).includes(0n) ||
    (counts.decisions.get(line) ?? []).map(tallyOfDecision).some(({ covered, total }) => covered < total) ||
    (counts.macroUses.get(line) ?? []).some((use) => outcomesOf(contentOf(file, use).branches).includes(0n));
  return [
    {
      title: "Not run",
      key: "n",
      kind: "missed",
      lines: counted.filter((line, at) => isMissed(line) && !isMissed(counted[at - 1])),
    },
    {
      title: "Partly run",
      key: "r",
      kind: "partly",
      lines: counted.filter((line) => counts.stateOf(line) === "partly"),
    },
    {
      title: "Branch not taken",
      key: "b",
      kind: "one-sided",
      lines: counted.filter((line) => !isMissed(line) && lacksOutcome(line)),
    },
  ];
}

/** The stop after a line or before it, going round at the file's ends. */
export function stopFrom({ lines }: Stops, line: number, direction: 1 | -1): number | undefined {
  if (direction > 0) return lines.find((stop) => stop > line) ?? lines.at(0);
  return lines.findLast((stop) => stop < line) ?? lines.at(-1);
}
