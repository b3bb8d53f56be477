import { NO_TARGET } from "../src/binary/byte-kinds";

/** What a decoder found. */
@unmanaged
export class Instruction {
  kind: u8;
  byteLength: i32;
  /** From the instruction's first byte to where a direct branch goes, or `NO_TARGET`. */
  distance: i32;

  set(kind: i32, byteLength: i32, distance: i32 = NO_TARGET): void {
    this.kind = u8(kind);
    this.byteLength = byteLength;
    this.distance = distance;
  }
}

export const decoded = changetype<Instruction>(memory.data(offsetof<Instruction>()));
