import { element } from "../dom.js";
import { type Branch, outcomesOf } from "./branches.js";
import type { CountedLines } from "./counted-lines.js";
import { COLORS } from "./highlight.js";
import type { SourceText } from "./source-text.js";

/** A line's text, cut wherever its color, its count or a condition starts or ends. */
export function codeOf(
  source: SourceText,
  counts: CountedLines,
  line: number,
  describe: (count: bigint) => string,
): (HTMLElement | string)[] {
  const [text, colors] = [source.line(line), source.colorsOf(line)];
  const isCode = counts.stateOf(line) !== undefined;
  const indent = text.length - text.trimStart().length;
  const stretches = counts.stretchesOf(line).map((one) => ({ ...one, start: source.offsetOf(line, one.column) }));
  const conditions = (counts.branches.get(line) ?? []).map((branch) => ({ branch, ...spanOf(source, branch) }));
  const cuts = new Set([0, indent, text.length, ...stretches.map(({ start }) => start)]);
  for (const { start, end } of conditions) cuts.add(start).add(end);
  for (let at = 1; at < colors.length; at++) if (colors[at] !== colors[at - 1]) cuts.add(at);
  const offsets = [...cuts].sort((a, b) => a - b);
  const showsCounts = isCode && new Set(stretches.flatMap(({ count }) => count ?? [])).size > 1;
  let next = 0;
  return offsets.slice(0, -1).map((start, at) => {
    while (stretches[next]?.start <= start) next++;
    const { count, isSkipped } = stretches[next - 1] ?? {};
    const branch = conditions.findLast((one) => one.start <= start && start < one.end)?.branch;
    const classes = [
      COLORS[colors[start]],
      isCode && count === 0n && start >= indent && "unrun",
      isSkipped && colors[start] !== COLORS.indexOf("comment") && "left-out",
      branch && (outcomesOf([branch]).includes(0n) ? "one-sided" : "condition"),
    ].filter(Boolean);
    const piece = text.slice(start, offsets[at + 1]);
    if (classes.length === 0 && !showsCounts) return piece;
    const span = element(["span", ...classes].join("."), piece);
    if (showsCounts && count !== undefined) span.title = describe(count);
    if (branch) span.dataset.column = String(branch.column);
    return span;
  });
}

function spanOf(source: SourceText, branch: Branch): { start: number; end: number } {
  const start = source.offsetOf(branch.line, branch.column);
  return { start, end: start + source.excerpt(branch).length };
}
