export const NOT_HEX = 16;

/** Each byte's value as a hex digit, or `NOT_HEX`. */
export const HEX_VALUES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const value = Number.parseInt(String.fromCharCode(byte), 16);
  return Number.isNaN(value) ? NOT_HEX : value;
});

/** The value of each two bytes, read as a little-endian word, or -1 if they are not both hex digits. */
export function hexPairs(): Int16Array {
  const pairs = new Int16Array(2 ** 16).fill(-1);
  const digits = [...HEX_VALUES.keys()].filter((byte) => HEX_VALUES[byte] !== NOT_HEX);
  for (const first of digits) {
    for (const second of digits) pairs[(second << 8) | first] = 16 * HEX_VALUES[first] + HEX_VALUES[second];
  }
  return pairs;
}
