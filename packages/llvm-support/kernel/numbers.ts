// Numbers in text, as StringRef::getAsInteger reads them: no sign, no space and no separator.

let parsed: u64 = 0;

/** The value that `parseUnsigned` last accepted. */
export function parsedValue(): u64 {
  return parsed;
}

/** Whether all the bytes are a number of at most 64 bits. With radix 0, `0x`, `0b`, `0o` or `0` chooses the base. */
export function parseUnsigned(start: usize, end: usize, radix: u32): bool {
  if (radix !== 0) return parseDigits(start, end, radix);
  if (end - start < 2 || load<u8>(start) !== 0x30) return parseDigits(start, end, 10);
  const letter = load<u8>(start, 1);
  if ((letter | 0x20) === 0x78) return parseDigits(start + 2, end, 16);
  if ((letter | 0x20) === 0x62) return parseDigits(start + 2, end, 2);
  return parseDigits(start + (letter === 0x6f ? 2 : 1), end, 8);
}

function parseDigits(start: usize, end: usize, radix: u32): bool {
  let value: u64 = 0;
  for (let at = start; at < end; at++) {
    const digit = digitOf(load<u8>(at));
    if (digit >= radix) return false;
    // No radix passes 2^6, so a smaller value cannot overflow.
    if (value >> 58 !== 0 && value > (u64.MAX_VALUE - digit) / radix) return false;
    value = value * radix + digit;
  }
  parsed = value;
  return start < end;
}

function digitOf(byte: u32): u32 {
  if (byte - 0x30 < 10) return byte - 0x30;
  const letter = (byte | 0x20) - 0x61;
  return letter < 26 ? letter + 10 : u32.MAX_VALUE;
}
