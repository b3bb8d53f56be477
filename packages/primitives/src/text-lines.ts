import { startsWithBytes } from "./bytes.js";
import { FormatError } from "./format-error.js";

const UTF8_BOM = [0xef, 0xbb, 0xbf];
const UTF16_BOMS = [
  [0xff, 0xfe],
  [0xfe, 0xff],
];
const [TAB, LF, CR, SPACE] = [0x09, 0x0a, 0x0d, 0x20];

/** Text without its UTF-8 byte order mark. UTF-16 is refused by name. */
export function withoutBom(text: Uint8Array): Uint8Array {
  if (UTF16_BOMS.some((bom) => startsWithBytes(text, bom))) {
    throw new FormatError({
      code: "unsupported",
      line: 1,
      message: "the text is UTF-16",
      remedy: "Save it as UTF-8. In PowerShell, use `Out-File -Encoding utf8` in place of `>`.",
    });
  }
  return startsWithBytes(text, UTF8_BOM) ? text.subarray(UTF8_BOM.length) : text;
}

/** Walks text as people save it: a BOM, CRLF, trailing blanks and blank lines make no difference. */
export class TextLines {
  readonly data: Uint8Array;
  /** The current line's number, counting from 1. */
  line = 0;
  /** The current line's bounds in `data`. Leading blanks are inside, trailing ones are not. */
  start = 0;
  end = 0;
  private readonly view: DataView;
  private following = 0;

  constructor(text: Uint8Array) {
    this.data = withoutBom(text);
    this.view = new DataView(this.data.buffer, this.data.byteOffset, this.data.length);
  }

  /** Moves to the next line that is not blank. Returns false at the end. */
  next(): boolean {
    const { data } = this;
    while (this.following < data.length) {
      const start = this.following;
      let end = afterPlainWords(this.view, start);
      while (end < data.length && data[end] !== LF && data[end] !== CR) end++;
      this.following = end + (data[end] === CR && data[end + 1] === LF ? 2 : 1);
      this.line++;
      while (end > start && (data[end - 1] === SPACE || data[end - 1] === TAB)) end--;
      this.start = start;
      this.end = end;
      if (end > start) return true;
    }
    return false;
  }

  /** A view of the current line. */
  bytes(): Uint8Array {
    return this.data.subarray(this.start, this.end);
  }
}

/** Skips four bytes at a time while none is as low as CR. Taking 0x0e from such a byte sets a top bit that it lacked. */
function afterPlainWords(view: DataView, start: number): number {
  let at = start;
  for (const last = view.byteLength - 4; at <= last; at += 4) {
    const word = view.getInt32(at, true);
    if (((word - 0x0e0e_0e0e) & ~word & 0x8080_8080) !== 0) break;
  }
  return at;
}
