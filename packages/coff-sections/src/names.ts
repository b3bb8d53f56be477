import { type ByteSource, type Cursor, decodeText } from "@profkit/primitives";
import { cursorAt, type Header } from "./header.js";

const NAME_BYTES = 8;
const BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const MAX_SECTION_NAME_BYTES = 2 ** 28;

/** Names, which stand in a field of 8 bytes or else in the string table. That is read when it is first needed. */
export class Names {
  readonly #source: ByteSource;
  readonly #tableOffset: number;
  #table: Cursor | undefined;
  #sectionNameBytes = 0;

  constructor(source: ByteSource, { symbolTableOffset, symbolCount, symbolSize }: Header) {
    this.#source = source;
    this.#tableOffset = symbolTableOffset && symbolTableOffset + symbolCount * symbolSize;
  }

  /** A long name is `/` and its offset in decimal or, past seven digits, `//` and its offset in base 64. */
  ofSection(cursor: Cursor): string {
    const field = decodeText(shortName(cursor));
    if (this.#tableOffset === 0 || !/^\/(\d+|\/[A-Za-z\d+/]+)$/.test(field)) return field;
    const name = this.#longName(
      field[1] === "/"
        ? [...field.slice(2)].reduce((value, digit) => 64 * value + BASE64_DIGITS.indexOf(digit), 0)
        : Number(field.slice(1)),
    );
    // Names may overlap, so the table's size does not bound their total.
    this.#sectionNameBytes += name.length;
    if (this.#sectionNameBytes <= MAX_SECTION_NAME_BYTES) return decodeText(name);
    throw cursor.error("limit", "the section names pass the limit of 256 MiB");
  }

  /** A long name is four zeros and its offset. */
  ofSymbol(cursor: Cursor): Uint8Array {
    const start = cursor.position;
    const [zeros, offset] = [cursor.u32(), cursor.u32()];
    return zeros === 0 && offset !== 0 ? this.#longName(offset) : shortName(cursor.seek(start));
  }

  #longName(offset: number): Uint8Array {
    this.#table ??= cursorAt(this.#source, this.#tableOffset, cursorAt(this.#source, this.#tableOffset, 4).u32());
    return this.#table.seek(offset, "a name in the string table").cString();
  }
}

function shortName(cursor: Cursor): Uint8Array {
  const field = cursor.bytes(NAME_BYTES, "a name");
  const end = field.indexOf(0);
  return end < 0 ? field : field.subarray(0, end);
}
