import { AARCH64, INSIDE, INVALID, NO_TARGET, X86_64 } from "../src/binary/byte-kinds";
import { decodeAarch64 } from "./aarch64";
import { decoded } from "./instruction";
import { decodeX86 } from "./x86";

/**
 * Decodes code from its first byte to its last. `kinds` gets a byte for each, and `targets` an `i32` at each
 * instruction's place: where it branches to, counted from `code`.
 */
export function decodeInstructions(machine: i32, code: usize, byteLength: i32, kinds: usize, targets: usize): void {
  memory.fill(kinds, u8(INSIDE), byteLength);
  for (let offset = 0; offset < byteLength; offset += decoded.byteLength) {
    if (machine === AARCH64) decodeAarch64(code + offset);
    else decodeX86(code + offset, machine === X86_64);
    if (decoded.byteLength > byteLength - offset) decoded.set(INVALID, 1);
    store<u8>(kinds + offset, decoded.kind);
    store<i32>(targets + 4 * offset, decoded.distance === NO_TARGET ? NO_TARGET : offset + decoded.distance);
  }
}
