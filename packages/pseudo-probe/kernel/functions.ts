// Numbers the GUIDs of one batch in the order in which they are first seen. The table is small enough to stay cached.
import { allocate, allocateDirty } from "@profkit/primitives/kernel/heap";

const FIRST_SLOT_BITS: u32 = 15;
const GOLDEN_RATIO: u64 = (u64(0x9e37_79b9) << 32) | 0x7f4a_7c15;

let guids: usize = 0;
let count: u32 = 0;
// Each slot holds a number plus 1, or 0.
let slots: usize = 0;
let slotBits: u32 = 0;

/** Returns where the GUIDs will be listed. */
export function startFunctions(nodes: u32): usize {
  guids = allocateDirty(u64(nodes) * 8);
  count = 0;
  makeSlots(min(FIRST_SLOT_BITS, 34 - clz(nodes)));
  return guids;
}

export function functionCount(): u32 {
  return count;
}

export function functionOf(guid: u64): u32 {
  const slot = inline.always(slotOf(guid));
  const known = load<u32>(slot);
  return known ? known - 1 : addFunction(guid, slot);
}

function slotOf(guid: u64): usize {
  let index = u32((guid * GOLDEN_RATIO) >> (64 - slotBits));
  let entry = load<u32>(slots + 4 * index);
  while (entry && load<u64>(guids + 8 * (entry - 1)) !== guid) {
    index = (index + 1) & ((1 << slotBits) - 1);
    entry = load<u32>(slots + 4 * index);
  }
  return slots + 4 * index;
}

function addFunction(guid: u64, slot: usize): u32 {
  store<u64>(guids + 8 * count, guid);
  store<u32>(slot, ++count);
  if (count >> (slotBits - 2)) makeSlots(slotBits + 2);
  return count - 1;
}

function makeSlots(bits: u32): void {
  slotBits = bits;
  slots = allocate(u64(4) << bits);
  for (let number: u32 = 0; number < count; number++) store<u32>(slotOf(load<u64>(guids + 8 * number)), number + 1);
}
