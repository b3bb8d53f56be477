import { HEX_VALUES, hexPairs, NOT_HEX } from "./hex.js";
import { LF } from "./line-chunks.js";
import { MAX_BRANCHES } from "./sample.js";

const [SPACE, OPEN, CLOSE, SLASH] = [0x20, 0x28, 0x29, 0x2f];
const ZERO_X = 0x3078;

/** Reads the `0xFROM/0xTO/FLAGS` records of a line. They are most of a script, so it goes four bytes at a time. */
export class BranchRecords {
  /** Each record's source and target. Above 2^53 they are rounded, which does no harm: only the kernel lies there. */
  readonly addresses = new Float64Array(2 * MAX_BRANCHES);
  count = 0;
  private readonly pairs = hexPairs();

  /** Returns the place of the line's LF. Returns -1 at a record that is malformed, or past `MAX_BRANCHES`. */
  read(lines: DataView, start: number): number {
    const { addresses, pairs } = this;
    const lastWord = lines.byteLength - 4;
    let at = start;
    for (let cell = 0; ; cell++) {
      this.count = cell >> 1;
      if (cell === addresses.length || at > lastWord || lines.getUint16(at) !== ZERO_X) return -1;
      let address = 0;
      for (at += 2; at <= lastWord; at += 4) {
        const word = lines.getInt32(at, true);
        if ((word & 0xff) === SLASH) break;
        const digits = (pairs[word & 0xffff] << 8) | pairs[word >>> 16];
        if (digits < 0) break;
        address = address * 0x1_0000 + digits;
      }
      let byte = lines.getUint8(at);
      for (; HEX_VALUES[byte] !== NOT_HEX; byte = lines.getUint8(++at)) address = address * 16 + HEX_VALUES[byte];
      if (byte === OPEN) at = afterFileName(lines, at);
      if (lines.getUint8(at++) !== SLASH) return -1;
      addresses[cell] = address;
      if (cell % 2 === 0) continue;
      at = nextWord(lines, at, lastWord);
      if (lines.getUint8(at) !== LF) continue;
      this.count++;
      return at;
    }
  }
}

// With `dso` among the fields, each address has `(FILE)` before its slash.
function afterFileName(lines: DataView, start: number): number {
  let at = start;
  while (lines.getUint8(at) !== LF && (lines.getUint8(at) !== SLASH || lines.getUint8(at - 1) !== CLOSE)) at++;
  return at;
}

/** Skips the rest of a word and the blanks after it, but not an LF. */
function nextWord(lines: DataView, start: number, lastWord: number): number {
  let at = start;
  while (at <= lastWord && !hasBlank(lines.getInt32(at, true))) at += 4;
  let byte = lines.getUint8(at);
  while (byte > SPACE) byte = lines.getUint8(++at);
  while (byte <= SPACE && byte !== LF) byte = lines.getUint8(++at);
  return at;
}

// Taking 0x21 from a byte that is smaller sets a top bit that it did not have.
function hasBlank(fourBytes: number): boolean {
  return ((fourBytes - 0x2121_2121) & ~fourBytes & 0x8080_8080) !== 0;
}
