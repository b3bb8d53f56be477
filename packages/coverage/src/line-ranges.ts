import type { LineRange } from "./model.js";

/** Joins line numbers, which are in order, into ranges. */
export function rangesOfLines(lines: Iterable<number>): LineRange[] {
  return joinRanges(Array.from(lines, (line) => ({ first: line, last: line })));
}

/** Sorts ranges, and joins those that touch or overlap. */
export function joinRanges(ranges: readonly LineRange[]): LineRange[] {
  const joined: LineRange[] = [];
  for (const range of ranges.toSorted((a, b) => a.first - b.first)) {
    const previous = joined.at(-1);
    if (!previous || range.first > previous.last + 1) joined.push(range);
    else joined[joined.length - 1] = { first: previous.first, last: Math.max(previous.last, range.last) };
  }
  return joined;
}

/** All the other lines. The last range has no end. */
export function otherLines(ranges: readonly LineRange[]): LineRange[] {
  const joined = joinRanges(ranges);
  const ends = [...joined.map(({ first }) => first - 1), Number.POSITIVE_INFINITY];
  return ends
    .map((last, index) => ({ first: index === 0 ? 1 : joined[index - 1].last + 1, last }))
    .filter(({ first, last }) => first <= last && Number.isFinite(first));
}

/** Such as `3-5, 9`. */
export function formatRanges(ranges: readonly LineRange[]): string {
  return ranges.map(({ first, last }) => (first === last ? `${first}` : `${first}-${last}`)).join(", ");
}
