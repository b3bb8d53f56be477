import type { Comparison } from "@profkit/profiles";
import { lazily } from "@profkit/profiles/text";
import { MARKDOWN, markdownOpening, type Style, TEXT } from "../terminal/style.js";
import { counted, formatCount, formatShare } from "../terminal/text.js";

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

/** The diff for a pull request, below the messages of the gates that it failed. */
export function* diffMarkdown(comparison: Comparison, limit: number, failures: readonly string[]): Generator<string> {
  yield* markdownOpening("Profile changes", failures);
  yield* diffLines(comparison, limit, MARKDOWN);
}

export function* diffLines(comparison: Comparison, limit: number, style = TEXT): Generator<string> {
  const { unit, oldTotal, newTotal, similarity, groups, unchanged } = comparison;
  const ratio = totalRatioOf(comparison);
  yield `${style.item}Similarity: ${formatShare(similarity)}`;
  yield `${style.item}Total ${unit}: ${formatCount(oldTotal)} -> ${formatCount(newTotal)}${ratio === undefined ? "" : ` (${ratioText(ratio)}x)`}`;
  yield `${style.item}Unchanged: ${counted(unchanged, "function")}`;
  const { paired = 0, ambiguous = 0 } = comparison.renamed ?? {};
  if (paired > 0) yield `${style.item}Paired under new names: ${counted(paired, "function")}`;
  if (ambiguous > 0) yield `${style.item}Not paired, as several names fit: ${counted(ambiguous, "function")}`;
  for (const [status, heading] of Object.entries(HEADINGS)) {
    const group = groups.find((each) => each.status === status);
    if (!group) continue;
    const { count, oldShare, newShare } = group;
    yield "";
    yield* style.heading(
      `${heading}: ${counted(count, "function")}, ${formatShare(oldShare)} -> ${formatShare(newShare)} of the total`,
    );
    yield* changeTable(group.first(limit || count), style);
    if (limit > 0 && count > limit) yield* style.rest(formatCount(count - limit));
  }
}

export function diffJson(comparison: Comparison): object {
  const { kind, unit, changes, groups: _groups, ...rest } = comparison;
  return {
    kind,
    unit,
    ...rest,
    totalRatio: totalRatioOf(comparison) ?? null,
    changes: lazily(changes, ({ subject, ...change }) => ({ ...subject(), ...change })),
  };
}

export function ratioText(ratio: number): string {
  return ratio < 1 ? ratio.toPrecision(3) : ratio.toFixed(2);
}

function changeTable(changes: readonly Change[], style: Style): string[] {
  const figures = ["Old share", "New share", "Old", "New"].map((title) => ({ title, align: "right" as const }));
  const rows = changes.map(({ subject, oldShare, newShare, oldCount, newCount }) => {
    return [
      formatShare(oldShare),
      formatShare(newShare),
      formatCount(oldCount),
      formatCount(newCount),
      style.name(subject().demangled),
    ];
  });
  return style.table([...figures, { title: "Function" }], rows);
}
