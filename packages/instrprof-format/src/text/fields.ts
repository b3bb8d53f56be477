import { decodeText, FormatError, TextLines, U64_MAX } from "@profkit/primitives";

const ZERO = 0x30;
const EXACT_DIGITS = 15;
const QUOTED_CHARACTERS = 60;

/** The lines of a text profile that are not comments, with one line of look-ahead. */
export class Fields {
  private readonly lines: TextLines;
  atEnd = false;

  constructor(text: Uint8Array) {
    this.lines = new TextLines(text);
    this.advance();
  }

  startsWith(character: string): boolean {
    return !this.atEnd && this.lines.data[this.lines.start] === character.charCodeAt(0);
  }

  matches(form: RegExp): boolean {
    return !this.atEnd && form.test(decodeText(this.lines.bytes()));
  }

  get atNumber(): boolean {
    return !this.atEnd && (this.smallNumber() >= 0 || parseU64(decodeText(this.lines.bytes()), 10) !== undefined);
  }

  /** Takes a line. `parse` returns undefined if the line is not `what` it should be. */
  take<T>(what: string, parse: (line: Uint8Array) => T | undefined): T {
    const { line } = this.lines;
    if (this.atEnd) {
      throw new FormatError({ code: "truncated", line, message: `truncated: the text ends where ${what} should be` });
    }
    const value = parse(this.lines.bytes());
    if (value === undefined) {
      const found = decodeText(this.lines.bytes()).slice(0, QUOTED_CHARACTERS);
      throw new FormatError({ code: "malformed", line, message: `expected ${what}, found "${found}"` });
    }
    this.advance();
    return value;
  }

  /** Takes a decimal number of up to 64 bits. */
  u64(what: string): bigint {
    const small = this.atEnd ? -1 : this.smallNumber();
    if (small < 0) return this.take(what, (line) => parseU64(decodeText(line), 10));
    this.advance();
    return BigInt(small);
  }

  /** Takes a number from `least` up to, but not including, `limit`. */
  size(what: string, least = 0, limit = 2 ** 53): number {
    return this.take(what, () => {
      const value = Number(parseU64(decodeText(this.lines.bytes()), 10));
      return value >= least && value < limit ? value : undefined;
    });
  }

  private smallNumber(): number {
    const { data, start, end } = this.lines;
    let value = end - start > EXACT_DIGITS ? -1 : 0;
    for (let i = start; i < end && value >= 0; i++) {
      const digit = data[i] - ZERO;
      value = digit >= 0 && digit <= 9 ? value * 10 + digit : -1;
    }
    return value;
  }

  private advance(): void {
    do this.atEnd = !this.lines.next();
    while (this.startsWith("#"));
  }
}

/** With radix 0, a prefix chooses the base as in C. */
export function parseU64(text: string, radix: 0 | 10): bigint | undefined {
  const digits = radix === 0 ? text.trim().replace(/^0(?=\d)/, "0o") : text.trim();
  const form = radix === 0 ? /^(\d{1,20}|0x[\da-f]{1,32}|0o[0-7]{1,32}|0b[01]{1,64})$/i : /^\d{1,32}$/;
  return form.test(digits) && BigInt(digits) <= U64_MAX ? BigInt(digits) : undefined;
}
