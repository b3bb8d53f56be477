import { parseUnsigned } from "@profkit/llvm-support";
import { decodeText, FormatError, TextLines } from "@profkit/primitives";

const [TAB, SPACE, ZERO] = [0x09, 0x20, 0x30];
const EXACT_DIGITS = 15;
const QUOTED_CHARACTERS = 60;

interface SizeRule {
  readonly least?: number;
  readonly limit?: number;
  readonly radix?: 0 | 10;
}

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
    return !this.atEnd && (this.smallNumber() >= 0 || parseNumber(this.lines.bytes(), 10) !== undefined);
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

  /** Takes a number of up to 64 bits. With radix 0, a prefix chooses the base. */
  u64(what: string, radix: 0 | 10 = 10): bigint {
    const small = this.atEnd || (radix === 0 && this.startsWith("0")) ? -1 : this.smallNumber();
    if (small < 0) return this.take(what, (line) => parseNumber(line, radix));
    this.advance();
    return BigInt(small);
  }

  /** Takes a number from `least` up to, but not including, `limit`. */
  size(what: string, { least = 0, limit = 2 ** 53, radix = 10 }: SizeRule = {}): number {
    return this.take(what, (line) => {
      const small = radix === 10 ? this.smallNumber() : -1;
      const value = small >= 0 ? small : Number(parseNumber(line, radix));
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

/** LLVM's value of a number, which here may have blanks around it. */
export function parseNumber(text: Uint8Array, radix: 0 | 10): bigint | undefined {
  return parseUnsigned(trimmed(text), radix);
}

export function trimmed(text: Uint8Array): Uint8Array {
  let [start, end] = [0, text.length];
  while (text[start] === SPACE || text[start] === TAB) start++;
  while (end > start && (text[end - 1] === SPACE || text[end - 1] === TAB)) end--;
  return text.subarray(start, end);
}
