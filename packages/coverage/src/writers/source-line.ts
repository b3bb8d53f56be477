// One line of annotated source: its colours, and the counts of the regions on it.
import { HAS_COUNT, IS_GAP, IS_REGION_ENTRY } from "../flags.js";
import type { Segments } from "../model.js";
import { shortCount } from "./annotations.js";
import type { TextOutput } from "./output.js";
import { type Colour, END_COLOUR, startColour } from "./paint.js";

/** The rows of the segments that start on a line. The row before them, if `isWrapped`, reaches it from above. */
export interface LineSegments {
  readonly segments: Segments;
  readonly first: number;
  readonly end: number;
  readonly isWrapped: boolean;
}

/** Writes a line with code that never ran in red, and the macro at a column in cyan. */
export function putColoured(out: TextOutput, text: Uint8Array, line: LineSegments, macroColumn: number): void {
  const { columns, counts, flags } = line.segments;
  const isUnrun = (row: number): boolean => (flags[row] & HAS_COUNT) !== 0 && counts[row] === 0n;
  let colour: Colour | undefined;
  if (line.isWrapped && isUnrun(line.first - 1) && !(flags[line.first - 1] & IS_GAP)) colour = "onRed";
  let column = 1;
  const putUntil = (end: number): void => {
    if (colour) out.put(startColour(colour));
    out.put(text.subarray(column - 1, end - 1));
    if (colour) out.put(END_COLOUR);
    column = end;
  };
  for (let row = line.first; row < line.end; row++) {
    putUntil(Math.max(1, Math.min(columns[row], text.length + 1)));
    if (isUnrun(row) && (!(flags[row] & IS_GAP) || colour === "onRed")) colour = "onRed";
    else colour = column === macroColumn ? "onCyan" : undefined;
  }
  putUntil(text.length + 1);
}

/** `^count` under each region that starts and ends on a line with a count of its own, or nothing if none does. */
export function regionMarkers(
  { segments, first, end }: LineSegments,
  lineCount: bigint,
  lineLength: number,
): string | undefined {
  const { columns, counts, flags } = segments;
  let markers = "";
  let column = 1;
  let hasCounted = false;
  for (let row = first; row < end - 1; row++) {
    if (!(flags[row] & IS_REGION_ENTRY) || counts[row] === lineCount) continue;
    hasCounted ||= (flags[row] & HAS_COUNT) !== 0;
    const marker = `^${shortCount(counts[row])}`;
    const start = Math.min(columns[row], lineLength + 1);
    markers += " ".repeat(Math.max(0, start - column)) + marker;
    column = start + marker.length;
  }
  return hasCounted ? markers : undefined;
}
