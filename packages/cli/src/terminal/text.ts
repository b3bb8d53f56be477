import { encodeText, toHex } from "@profkit/primitives";
import { type Column, printable } from "@profkit/profiles/text";

export { type Column, counted, fixed, formatBytes, formatCount, formatShare, printable } from "@profkit/profiles/text";

/** A word as a POSIX shell takes it literally. One with control characters needs the `$'...'` of bash and zsh. */
export function shellWord(word: string): string {
  if (/^[\w./=:,+%@-]+$/.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  const escapeBytes = (text: string): string => toHex(encodeText(text)).replace(/../g, "\\x$&");
  return `$'${Array.from(word, (each) => (/['\\]/.test(each) || printable(each) !== each ? escapeBytes(each) : each)).join("")}'`;
}

/** A table with a title row. Cells are made printable. Put the column with names last: it is not padded. */
export function tableLines(columns: readonly Column[], rows: readonly (readonly string[])[]): string[] {
  const cells = [columns.map(({ title }) => title), ...rows.map((row) => row.map(printable))];
  const widths = columns.map((_, index) => cells.reduce((width, row) => Math.max(width, row[index].length), 0));
  const pad = (cell: string, index: number): string => {
    if (columns[index].align === "right") return cell.padStart(widths[index]);
    return index === columns.length - 1 ? cell : cell.padEnd(widths[index]);
  };
  return cells.map((row) => row.map(pad).join("  ").trimEnd());
}
