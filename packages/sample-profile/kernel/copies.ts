// Numbers the copies of functions in a profile. Nodes of the inline tree that have one place in it share a copy.
import { allocate } from "@profkit/primitives/kernel/heap";
import { COPY_CELLS, ROOT_COPY } from "../src/generate/copy-layout";
import { Table } from "./table";

/** src/generate/copy-layout.ts, in its order. Each copy comes after its parent. */
@unmanaged
export class Copy {
  parent: u32;
  /** A row of the probed functions. */
  owner: u32;
  callIndex: u32;
  firstLocation: u32;
  locationCount: u32;
  firstChild: u32;
  childCount: u32;
  /** It aligns the counts. */
  unused: u32;
  total: u64;
  head: u64;
}

export let copies: usize = 0;
export let copyCount: u32 = 0;
let parents: usize = 0;
let callIndexes: usize = 0;
let owners: usize = 0;
let namesakes: usize = 0;
let copyOfNode: usize = 0;
let known = changetype<Table>(0);

/** Takes the columns of the inline tree, and for each function the one that stands for all of its name. */
export function setTree(parent: usize, callIndex: usize, owner: usize, nodeCount: u32, namesake: usize): void {
  parents = parent;
  callIndexes = callIndex;
  owners = owner;
  namesakes = namesake;
  copyOfNode = allocate(4 * u64(nodeCount));
  copies = allocate(4 * COPY_CELLS * (u64(nodeCount) + 1));
  copyCount = 1;
  known = Table.create(nodeCount);
}

export function copyAt(copy: u32): Copy {
  return changetype<Copy>(copies + copy * offsetof<Copy>());
}

export function copyOf(node: u32): u32 {
  return load<u32>(copyOfNode + 4 * node) || placeNode(node);
}

function placeNode(node: u32): u32 {
  const callIndex = load<u32>(callIndexes + 4 * node);
  const owner = load<u32>(owners + 4 * node);
  const parent = callIndex === 0 ? ROOT_COPY : copyOf(load<u32>(parents + 4 * node));
  const slot = known.slotOf(parent, load<i32>(namesakes + 4 * owner), callIndex);
  if (slot.value === 0) {
    slot.value = copyCount++;
    const copy = copyAt(slot.value);
    copy.parent = parent;
    copy.owner = owner;
    copy.callIndex = callIndex;
  }
  store<u32>(copyOfNode + 4 * node, slot.value);
  return slot.value;
}
