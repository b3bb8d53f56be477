import type { Comparison } from "@profkit/profiles";
import { lazily } from "@profkit/profiles/text";
import { counted, formatBytes, formatCount, formatShare, tableLines } from "../terminal/text.js";

type Change = Comparison["changes"][number];

const HEADINGS: Record<Change["status"], string> = {
  added: "Added",
  gone: "Gone",
  changed: "Changed in hash",
  hotter: "Hotter",
  colder: "Colder",
};

/** The new total over the old one, if there is an old one. */
export function totalRatioOf({ oldTotal, newTotal }: Comparison): number | undefined {
  return oldTotal > 0n ? Number(newTotal) / Number(oldTotal) : undefined;
}

export function* diffLines(comparison: Comparison, limit: number): Generator<string> {
  const { kind, unit, oldTotal, newTotal, similarity, changes, unchanged } = comparison;
  const noun = kind === "heap" ? "site" : "function";
  const amount = unit === "bytes" ? formatBytes : formatCount;
  const ratio = totalRatioOf(comparison);
  yield `Similarity: ${formatShare(similarity)}`;
  yield `Total ${unit}: ${amount(oldTotal)} -> ${amount(newTotal)}${ratio === undefined ? "" : ` (${ratioText(ratio)}x)`}`;
  yield `Unchanged: ${counted(unchanged, noun)}`;
  for (const [status, heading] of Object.entries(HEADINGS)) {
    const listed = changes.filter((change) => change.status === status);
    if (listed.length === 0) continue;
    const share = (side: "oldShare" | "newShare"): string =>
      formatShare(listed.reduce((sum, change) => sum + change[side], 0));
    yield* [
      "",
      `${heading}: ${counted(listed.length, noun)}, ${share("oldShare")} -> ${share("newShare")} of the total`,
    ];
    yield* changeTable(listed.slice(0, limit || undefined), amount, kind === "heap");
    if (limit > 0 && listed.length > limit) yield `${formatCount(listed.length - limit)} more; --limit=0 lists all.`;
  }
}

export function diffJson(comparison: Comparison): object {
  const { changes, ...rest } = comparison;
  return {
    ...rest,
    totalRatio: totalRatioOf(comparison) ?? null,
    changes: lazily(changes, ({ subject, ...change }) => ({ ...subject(), ...change })),
  };
}

export function ratioText(ratio: number): string {
  return ratio < 1 ? ratio.toPrecision(3) : ratio.toFixed(2);
}

function changeTable(changes: readonly Change[], amount: (count: bigint) => string, hasPlaces: boolean): string[] {
  const figures = ["Old share", "New share", "Old", "New"].map((title) => ({ title, align: "right" as const }));
  const rows = changes.map(({ subject, oldShare, newShare, oldCount, newCount }) => {
    const { demangled, place } = subject();
    const names = place === undefined ? [demangled] : [place, demangled];
    return [formatShare(oldShare), formatShare(newShare), amount(oldCount), amount(newCount), ...names];
  });
  return tableLines([...figures, ...(hasPlaces ? [{ title: "Place" }] : []), { title: "Function" }], rows);
}
