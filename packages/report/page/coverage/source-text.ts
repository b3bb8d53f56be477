import { colorsOf } from "./highlight.js";

// Control characters, and the marks that reverse the direction of the text after them.
const DISGUISES = /[^\P{Cc}\t\f]|[\u202a-\u202e\u2066-\u2069]/gu;
// Highlighting takes about a second for each of these.
const MAX_HIGHLIGHTED_CHARACTERS = 2 ** 21;
const MAX_HIGHLIGHTED_LINE = 2000;
const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

// clang counts a byte order mark among the first line's columns.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A file's lines. Lines and columns count from 1, and columns are in bytes, as the compiler's are. */
export class SourceText {
  private readonly bytes: Uint8Array[];
  private readonly texts: string[];
  private colors?: Uint8Array[];

  constructor(
    source: Uint8Array,
    private readonly path: string,
  ) {
    this.bytes = linesOf(source);
    this.texts = this.bytes.map((line) => decoder.decode(line).replace(DISGUISES, "\ufffd"));
  }

  get lineCount(): number {
    return this.texts.length;
  }

  line(line: number): string {
    return this.texts[line - 1] ?? "";
  }

  /** Where a column lies in the line's text. */
  offsetOf(line: number, column: number): number {
    const [bytes, { length }] = [this.bytes[line - 1], this.line(line)];
    if (!bytes || column > bytes.length) return length;
    return bytes.length === length ? Math.max(column - 1, 0) : decoder.decode(bytes.subarray(0, column - 1)).length;
  }

  /** The text of a range, as far as its first line goes. */
  excerpt({ line, column, endLine, endColumn }: SourceRange): string {
    const end = endLine === line ? this.offsetOf(line, endColumn) : undefined;
    return this.line(line).slice(this.offsetOf(line, column), end);
  }

  /** For each character of a line, its color. It may be empty. */
  colorsOf(line: number): Uint8Array {
    this.colors ??= this.highlight();
    return this.colors[line - 1] ?? new Uint8Array(0);
  }

  private highlight(): Uint8Array[] {
    // The library's patterns take quadratic time on a generated line of great length.
    const lines = this.texts.map((text) => (text.length > MAX_HIGHLIGHTED_LINE ? "" : text));
    const whole = lines.join("\n");
    if (whole.length > MAX_HIGHLIGHTED_CHARACTERS) return [];
    const colors = colorsOf(whole, this.path);
    let end = -1;
    return lines.map(({ length }) => {
      end += length + 1;
      return colors.subarray(end - length, end);
    });
  }
}

export interface SourceRange {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

function linesOf(source: Uint8Array): Uint8Array[] {
  const lines: Uint8Array[] = [];
  let start = 0;
  for (let at = 0; at < source.length; at++) {
    if (source[at] !== LINE_FEED && source[at] !== CARRIAGE_RETURN) continue;
    lines.push(source.subarray(start, at));
    if (source[at] === CARRIAGE_RETURN && source[at + 1] === LINE_FEED) at++;
    start = at + 1;
  }
  return start < source.length ? [...lines, source.subarray(start)] : lines;
}
