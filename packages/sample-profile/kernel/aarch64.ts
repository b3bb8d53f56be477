import { CALL, CONDITIONAL, INDIRECT_JUMP, JUMP, PADDING, PLAIN, RETURN } from "../src/binary/byte-kinds";
import { decoded } from "./instruction";

const BYTES = 4;

export function decodeAarch64(at: usize): void {
  const word = load<u32>(at);
  if (word >> 26 === 0x05)
    setDirect(JUMP, word, 0, 26); // B
  else if (word >> 26 === 0x25)
    setDirect(CALL, word, 0, 26); // BL
  else if (word >> 24 === 0x54)
    setDirect(CONDITIONAL, word, 5, 19); // B.cond
  else if (((word >> 24) & 0x7e) === 0x34)
    setDirect(CONDITIONAL, word, 5, 19); // CBZ, CBNZ
  else if (((word >> 24) & 0x7e) === 0x36)
    setDirect(CONDITIONAL, word, 5, 14); // TBZ, TBNZ
  else if (((word >> 24) & 0x7e) === 0x74)
    setDirect(CONDITIONAL, word, 5, 9); // CB<cc>
  else if (((word >> 16) & 0xfeff) === 0xd61f)
    decoded.set(INDIRECT_JUMP, BYTES); // BR, BRAA
  else if (((word >> 16) & 0xfeff) === 0xd63f)
    decoded.set(CALL, BYTES); // BLR, BLRAA
  else if (word >> 16 === 0xd65f || word >> 24 === 0x55)
    decoded.set(RETURN, BYTES); // RET, RETAA, RETAASPPC
  else decoded.set(word === 0xd503201f ? PADDING : PLAIN, BYTES);
}

/** The target is a signed count of words, in `width` bits from `lowBit`. */
function setDirect(kind: i32, word: u32, lowBit: i32, width: i32): void {
  decoded.set(kind, BYTES, ((i32(word) << (32 - lowBit - width)) >> (32 - width)) * BYTES);
}
