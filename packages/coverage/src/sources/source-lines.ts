import type { Coverage } from "../coverage.js";
import { HAS_COUNT, IS_REGION_ENTRY } from "../flags.js";
import type { SourceFile } from "../model.js";

const LF = 0x0a;
const CR = 0x0d;
/** An end column that stands for the rest of the line. */
const WHOLE_LINE = 2 ** 31 - 1;

/** Views of a source's lines, without their ends. A lone CR ends a line only in a file that has no LF. */
export function sourceLines(source: Uint8Array): Uint8Array[] {
  const separator = source.includes(LF) ? LF : CR;
  const lines: Uint8Array[] = [];
  for (let start = 0; start < source.length; ) {
    const found = source.indexOf(separator, start);
    const end = found < 0 ? source.length : found;
    lines.push(source.subarray(start, found > start && source[end - 1] === CR ? end - 1 : end));
    start = end + 1;
  }
  return lines;
}

/**
 * The first line at which a region starts or ends outside a source's text, which proves that the source changed since
 * the build. A mapping has no checksum, so other changes pass.
 */
export function firstMisfitLine(coverage: Coverage, file: SourceFile, source: Uint8Array): number | undefined {
  const { lines, columns, flags } = coverage.viewFile(file).segments;
  const separator = source.includes(LF) ? LF : CR;
  let [line, start, end] = [0, 0, -1];
  for (let row = 0; row < lines.length; row++) {
    for (; line < lines[row] && end < source.length; line++) {
      start = end + 1;
      end = source.indexOf(separator, start);
      if (end < 0) end = source.length;
    }
    // rustc lets some regions end one column after the line does.
    const slack = flags[row] === (HAS_COUNT | IS_REGION_ENTRY) ? 1 : 2;
    if (line < lines[row] || (columns[row] > end - start + slack && columns[row] < WHOLE_LINE)) return lines[row];
  }
  return undefined;
}
