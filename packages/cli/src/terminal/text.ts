import { encodeText, toHex } from "@profkit/primitives";

// Control characters, and the marks that reverse the direction of the text after them.
const UNSAFE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a file or a user, with whatever a terminal would act on written as an escape. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16)}`;
  });
}

/** A word as a POSIX shell takes it literally. One with control characters needs the `$'...'` of bash and zsh. */
export function shellWord(word: string): string {
  if (/^[\w./=:,+%@-]+$/.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  const escapeBytes = (text: string): string => toHex(encodeText(text)).replace(/../g, "\\x$&");
  return `$'${word.replace(/['\\]/g, escapeBytes).replace(UNSAFE, escapeBytes)}'`;
}

export interface Column {
  readonly title: string;
  readonly align?: "right";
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

/** `1,234,567`, in any locale. */
export function formatCount(count: number | bigint): string {
  return count.toString().replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 file`, `2,000 files`. */
export function counted(count: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${Number(count) === 1 ? noun : plural}`;
}

/** `512 B`, `1.5 MiB`. */
export function formatBytes(byteLength: number | bigint): string {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(Number(byteLength), 1)) / 10), units.length - 1);
  return `${(Number(byteLength) / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power]}`;
}

/** A fraction from 0 to 1 as `12.3%`. */
export function formatShare(fraction: number): string {
  return `${(fraction * 100).toFixed(1)}%`;
}

/** A number as C's `%.Nf` prints it. Unlike `toFixed`, that rounds an exact half to the even digit. */
export function fixed(value: number, decimals: number): string {
  const half = /^(-?\d+\.\d*[02468])50{30}$/.exec(value.toFixed(decimals + 31));
  return half ? half[1] : value.toFixed(decimals);
}
