const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();
const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const HEX_DIGITS = "0123456789abcdef";

/** UTF-8 bytes as text. A byte that is not UTF-8 becomes U+FFFD, so keep the bytes where identity matters. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/**
 * A name's bytes as a string that `encodeText` turns back into the same bytes. A byte that is not UTF-8 becomes the
 * lone surrogate U+DC00 plus that byte, as in Python's file names.
 */
export function decodeName(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  if (!text.includes("\ufffd")) return text;
  let name = "";
  let start = 0;
  for (let at = 0; at < bytes.length; ) {
    const length = characterLength(bytes, at);
    if (length === 0) {
      if (start < at) name += decoder.decode(bytes.subarray(start, at));
      name += String.fromCharCode(ESCAPE_BASE + bytes[at]);
      start = at + 1;
    }
    at += length || 1;
  }
  return name + decoder.decode(bytes.subarray(start));
}

/** How many bytes the UTF-8 character at `at` takes, or 0 if none begins there. */
function characterLength(bytes: Uint8Array, at: number): number {
  if (bytes[at] < 0x80) return 1;
  if (bytes[at] < 0xc2 || bytes[at] > 0xf4 || (bytes[at + 1] & 0xc0) !== 0x80) return 0;
  const sequence = bytes.subarray(at, at + Math.clz32(~(bytes[at] << 24)));
  return compareBytes(encoder.encode(decoder.decode(sequence)), sequence) === 0 ? sequence.length : 0;
}

/** Text as UTF-8, with the bytes that `decodeName` kept. Bytes pass through, so that a name can be in either form. */
export function encodeText(text: string | Uint8Array): Uint8Array {
  if (typeof text !== "string") return text;
  if (!ESCAPED_BYTE.test(text)) return encoder.encode(text);
  return concatBytes(
    text
      .split(ESCAPED_BYTE)
      .map((piece, index) => (index % 2 ? Uint8Array.of(piece.charCodeAt(0) - ESCAPE_BASE) : encoder.encode(piece))),
  );
}

/** Orders byte strings as `memcmp` does, a prefix first. */
export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a[i] !== b[i]) return a[i] - b[i];
  }
  return a.length - b.length;
}

/** Whether `bytes` begins with `prefix`. */
export function startsWithBytes(bytes: ArrayLike<number>, prefix: ArrayLike<number>): boolean {
  for (let i = 0; i < prefix.length; i++) {
    if (bytes[i] !== prefix[i]) return false;
  }
  return true;
}

/** One new array with the bytes of all the chunks. */
export function concatBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

/** Lower-case hex digits, two a byte, as build ids are printed. */
export function toHex(bytes: Uint8Array): string {
  let hex = "";
  for (const byte of bytes) hex += HEX_DIGITS[byte >> 4] + HEX_DIGITS[byte & 15];
  return hex;
}
