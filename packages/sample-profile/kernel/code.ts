// The kind of each byte of the binaries' code. The binaries lie one after another in one space of code offsets.
import { allocate } from "@profkit/primitives/kernel/heap";
import { CALL, EXTERNAL, JUMP, MAX_INSTRUCTION_BYTES, NOT_CODE, PLAIN, UNDECODED } from "../src/binary/byte-kinds";

/** Fills in the kinds of a piece of code that holds the offset. */
declare function decodeAround(offset: i32): void;

const BYTES_BEFORE = 16;

let kinds: usize = 0;

export function allocateKinds(byteLength: u32): usize {
  kinds = allocate(u64(byteLength) + BYTES_BEFORE) + BYTES_BEFORE;
  memory.fill(kinds - BYTES_BEFORE, u8(NOT_CODE), BYTES_BEFORE);
  return kinds;
}

/** The offset may be `EXTERNAL`, or up to 15 bytes before the first. */
export function kindAt(offset: i32): i32 {
  if (load<u8>(kinds + offset) === UNDECODED) decodeAround(offset);
  return load<u8>(kinds + offset);
}

export function isInstruction(offset: i32): bool {
  return inline.always(kindAt(offset)) >= PLAIN;
}

/** The call that returns to `offset`, or `EXTERNAL`. */
export function callBefore(offset: i32): i32 {
  for (let at = offset - 1; at >= offset - MAX_INSTRUCTION_BYTES; at--) {
    const kind = inline.always(kindAt(at));
    if (kind >= PLAIN) return kind === CALL ? at : EXTERNAL;
  }
  return EXTERNAL;
}

/** Whether control can run from the instruction at `start` to the one at `end` without a taken branch. */
export function fallsThrough(start: i32, end: i32): bool {
  let at = start;
  while (at < end && inline.always(kindAt(at)) < JUMP) at++;
  return at === end;
}
