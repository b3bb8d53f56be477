import { encodeText } from "@profkit/primitives";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** As bytes of ASCII, without padding, which `atob` does not need. `btoa` itself is several times slower. */
export function toBase64(bytes: Uint8Array): Uint8Array {
  const digits = encodeText(ALPHABET);
  const text = new Uint8Array(4 * Math.ceil(bytes.length / 3));
  const whole = bytes.length - (bytes.length % 3);
  encodeTriples(bytes.subarray(0, whole), text, digits);
  if (whole < bytes.length) {
    encodeTriples(Uint8Array.of(bytes[whole], bytes.at(whole + 1) ?? 0, 0), text.subarray(-4), digits);
  }
  return text.subarray(0, Math.ceil((4 * bytes.length) / 3));
}

function encodeTriples(bytes: Uint8Array, text: Uint8Array, digits: Uint8Array): void {
  for (let from = 0, to = 0; from < bytes.length; from += 3, to += 4) {
    const bits = (bytes[from] << 16) | (bytes[from + 1] << 8) | bytes[from + 2];
    text[to] = digits[bits >> 18];
    text[to + 1] = digits[(bits >> 12) & 63];
    text[to + 2] = digits[(bits >> 6) & 63];
    text[to + 3] = digits[bits & 63];
  }
}
