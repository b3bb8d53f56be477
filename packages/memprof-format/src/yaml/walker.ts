import { parseUnsigned } from "@profkit/llvm-support";
import { FormatError } from "@profkit/primitives";
import { EVENT_ID, type Event, getScalarValue, parseEvents, YAMLException } from "js-yaml";

const MAX_NESTING = 32;

/** Reads YAML of a known shape, value by value. Every failure is a `FormatError` with a line. */
export class YamlWalker {
  private readonly text: string;
  private readonly events: readonly Event[];
  private next = 0;
  private position = 0;

  constructor(text: string) {
    this.text = text;
    try {
      this.events = parseEvents(text, { maxDepth: MAX_NESTING });
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const line = (error.mark?.line ?? 0) + 1;
      throw new FormatError({ code: "malformed", line, message: `not valid YAML: ${error.reason}` });
    }
  }

  get atList(): boolean {
    return this.events[this.next].type === EVENT_ID.SEQUENCE;
  }

  /** Calls `read` for each document that is not empty. */
  documents(read: () => void): void {
    while (this.next < this.events.length) {
      this.next++;
      if (!this.skipEmpty()) read();
      this.next++;
    }
  }

  /** Calls the reader of each key that is present. Other keys, repeated ones and absent `required` ones are errors. */
  mapping(what: string, readers: Readonly<Record<string, () => void>>, required: readonly string[] = []): void {
    if (this.take().type !== EVENT_ID.MAPPING) throw this.error(`${what} must be a mapping`);
    const start = this.position;
    const seen: string[] = [];
    while (!this.skipEnd()) {
      const key = this.scalar("a key");
      if (!Object.hasOwn(readers, key)) {
        throw this.error(`${what} has no key '${key}'`, `Its keys are: ${Object.keys(readers).join(", ")}.`);
      }
      if (seen.includes(key)) throw this.error(`${what} has ${key} twice`);
      seen.push(key);
      readers[key]();
    }
    const absent = required.find((key) => !seen.includes(key));
    if (absent === undefined) return;
    this.position = start;
    throw this.error(`${what} lacks ${absent}`);
  }

  /** The items of a list. An empty value is an empty list. */
  list<T>(what: string, readItem: () => T): T[] {
    const items: T[] = [];
    if (this.skipEmpty()) return items;
    if (this.take().type !== EVENT_ID.SEQUENCE) throw this.error(`${what} must be a list`);
    while (!this.skipEnd()) items.push(readItem());
    return items;
  }

  scalar(what: string): string {
    const event = this.take();
    if (event.type !== EVENT_ID.SCALAR) throw this.error(`${what} must be a single value`);
    return getScalarValue(this.text, event);
  }

  /** A whole number up to `maximum`, as LLVM reads it: decimal, or after `0x`, `0b`, `0o` or `0` in that radix. */
  integer(what: string, maximum: bigint): bigint {
    const text = this.scalar(what);
    const value = parseUnsigned(text, 0);
    if (value !== undefined && value <= maximum) return value;
    throw this.error(`${what} must be a whole number from 0 to ${maximum}, not '${text}'`);
  }

  /** The rest of the next value's name, if it is an alias whose name starts with `prefix`. */
  alias(prefix: string): string | undefined {
    const event = this.events[this.next];
    if (event.type !== EVENT_ID.ALIAS || !this.text.startsWith(prefix, event.anchorStart)) return undefined;
    this.next++;
    return this.text.slice(event.anchorStart + prefix.length, event.anchorEnd);
  }

  /** An error at the value that was read last, for the caller to throw. */
  error(message: string, remedy?: string): FormatError {
    const line = this.text.slice(0, this.position).split(/\r\n?|\n/).length;
    return new FormatError({ code: "malformed", line, message, remedy });
  }

  private take(): Event {
    const event = this.events[this.next++];
    if ("start" in event) this.position = event.start;
    if (event.type === EVENT_ID.SCALAR && event.valueStart >= 0) this.position = event.valueStart;
    if (event.type !== EVENT_ID.ALIAS) return event;
    this.position = event.anchorStart;
    throw this.error("a YAML alias, or a frame outside a call stack, is not allowed");
  }

  private skipEnd(): boolean {
    const atEnd = this.events[this.next].type === EVENT_ID.POP;
    if (atEnd) this.next++;
    return atEnd;
  }

  private skipEmpty(): boolean {
    const event = this.events[this.next];
    const isEmpty = event.type === EVENT_ID.SCALAR && event.valueEnd <= event.valueStart;
    if (isEmpty) this.next++;
    return isEmpty;
  }
}
