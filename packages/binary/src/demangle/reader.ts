/** The longest name and result. Substitutions let a name of 200 bytes double at each of 20 levels. */
export const MAX_LENGTH = 2 ** 18;
const MAX_DEPTH = 512;
const MAX_STEPS = 2 ** 20;
/** Of all the pieces of one name, also those that the result leaves out. */
const MAX_TOTAL_LENGTH = 2 ** 26;
// Thrown for every failure, as a new Error would collect a stack each time.
const UNREADABLE = Symbol("unreadable");
const [ZERO, NINE] = [0x30, 0x39];

let totalLength = 0;

/** Gives up on the name. */
export function fail(): never {
  throw UNREADABLE;
}

/** The result of reading a name, or undefined if that gave up. */
export function attempt(read: () => string): string | undefined {
  totalLength = 0;
  try {
    return read();
  } catch (error) {
    if (error === UNREADABLE) return undefined;
    throw error;
  }
}

export function limited(text: string): string {
  return text.length > MAX_LENGTH ? fail() : text;
}

/** The same for a piece that may be copied and kept. */
export function charged(text: string): string {
  totalLength += text.length;
  return totalLength > MAX_TOTAL_LENGTH ? fail() : limited(text);
}

/** A place in a mangled name, with limits on the nesting and the work that the name can cause. */
export class Reader {
  readonly text: string;
  at = 0;
  private depth = 0;
  private steps = 0;

  constructor(text: string) {
    this.text = text;
  }

  get atEnd(): boolean {
    return this.at >= this.text.length;
  }

  /** The empty string at the end. */
  peek(ahead = 0): string {
    return this.text.charAt(this.at + ahead);
  }

  /** The next two characters, of which most codes consist. */
  peekCode(): string {
    return this.text.slice(this.at, this.at + 2);
  }

  next(): string {
    return this.text[this.at++] ?? fail();
  }

  accept(code: string): boolean {
    const isNext = code.length === 1 ? this.text[this.at] === code : this.text.startsWith(code, this.at);
    if (isNext) this.at += code.length;
    return isNext;
  }

  expect(code: string): void {
    if (!this.accept(code)) fail();
  }

  atDigit(): boolean {
    const code = this.text.charCodeAt(this.at);
    return code >= ZERO && code <= NINE;
  }

  /** The next decimal digits, of which there may be none. */
  digits(): string {
    const start = this.at;
    while (this.atDigit()) this.at++;
    return this.text.slice(start, this.at);
  }

  take(length: number): string {
    if (!(length <= this.text.length - this.at)) fail();
    this.at += length;
    return this.text.slice(this.at - length, this.at);
  }

  /** The text before the next `end`, which is skipped. */
  takeUntil(end: string): string {
    const index = this.text.indexOf(end, this.at);
    const taken = index < 0 ? fail() : this.text.slice(this.at, index);
    this.at = index + 1;
    return taken;
  }

  /** Items up to the next `end`, which is skipped. */
  listUntil<Item>(end: string, read: (reader: this) => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(end)) items.push(read(this));
    return items;
  }

  /** Reads something that can contain itself. */
  nested<Result>(read: (reader: this) => Result): Result {
    if (++this.depth > MAX_DEPTH) fail();
    this.spend(1);
    const result = read(this);
    this.depth--;
    return result;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) fail();
  }
}
