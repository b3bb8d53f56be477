import { writeHashTable } from "@profkit/llvm-support";
import { type ByteWriter, FormatError, halvesOf } from "@profkit/primitives";
import { EMPTY_STACK, type HeapProfile, type StackTable } from "../model/heap-profile.js";
import { BY_FRAME_IDS, BY_RADIX_INDEX, BY_ROW, FRAME_BYTES } from "../protocol.js";
import { frameIds, packedFrames } from "./frame-ids.js";
import { buildRadixTree } from "./radix-tree.js";
import type { SectionOffsets } from "./versions.js";

/** How sites refer to their stacks, with the columns that the kernel's `Tables` need for that. */
export interface StackReferences {
  readonly form: number;
  readonly columns: readonly ArrayBufferView[];
}

type RecordWriter = (references: StackReferences) => SectionOffsets;

// With 8 bytes for each id, half of the largest array that a file can be written to.
const MAX_LISTED_FRAMES = 2 ** 28;

/** Versions 3 and 4: the frame array, the radix array, then the records. */
export function writeRadixStacks(out: ByteWriter, profile: HeapProfile, writeRecords: RecordWriter): SectionOffsets {
  const { frames, elements, starts } = buildRadixTree(profile.stacks, usedStacks(profile), frameIds(profile.frames));
  out.bytes(packedFrames(profile.frames, frames));
  const radixArray = out.byteLength;
  out.bytes(new Uint8Array(elements.buffer, elements.byteOffset, elements.byteLength));
  return { radixArray, ...writeRecords({ form: BY_RADIX_INDEX, columns: [starts] }) };
}

/** Versions 0 and 2: the records, the frame table, then version 2's stack table. */
export function writeStacksById(
  out: ByteWriter,
  profile: HeapProfile,
  form: "listed" | "table",
  writeRecords: RecordWriter,
): SectionOffsets {
  const { stacks } = profile;
  const used = usedStacks(profile);
  const rows = Array.from(used.keys()).filter((stack) => used[stack]);
  checkListedFrames(stacks, form === "table" ? rows : stackOfEachSite(profile));
  const ids = frameIds(profile.frames);
  const idHalves = halvesOf(ids);

  function writeFrameIds(stack: number): void {
    for (let row = stack; row !== EMPTY_STACK; row = stacks.caller[row]) {
      out.u32(idHalves[2 * stacks.frame[row]]);
      out.u32(idHalves[2 * stacks.frame[row] + 1]);
    }
  }

  // Readers take a stack's id as opaque, so its row serves.
  const offsets = writeRecords(
    form === "table"
      ? { form: BY_ROW, columns: [] }
      : { form: BY_FRAME_IDS, columns: [ids, stacks.frame, stacks.caller, stacks.depth] },
  );
  const packed = packedFrames(profile.frames);
  offsets.framePayload = out.byteLength;
  offsets.frameBuckets = writeHashTable(out, {
    hashes: ids,
    writeKey: (frame: number): void => out.u64(ids[frame]),
    writeData: (frame: number): void => out.bytes(packed.subarray(FRAME_BYTES * frame, FRAME_BYTES * (frame + 1))),
  });
  if (form === "listed") return offsets;
  offsets.stackPayload = out.byteLength;
  offsets.stackBuckets = writeHashTable(out, {
    fixedKeyLength: 8,
    hashes: BigUint64Array.from(rows, BigInt),
    writeKey: (index: number): void => out.u64(rows[index]),
    writeData: (index: number): void => writeFrameIds(rows[index]),
  });
  return offsets;
}

function stackOfEachSite({ contexts, records }: HeapProfile): number[] {
  return [...records.allocSiteContext.map((context) => contexts.stack[context]), ...records.callSiteStack];
}

function checkListedFrames(stacks: StackTable, listed: readonly number[]): void {
  const count = listed.reduce((total, stack) => total + stacks.depth[stack], 0);
  if (count <= MAX_LISTED_FRAMES) return;
  throw new FormatError({
    code: "limit",
    message: `this MemProf version would list ${count} frames; the limit is 2^28`,
    remedy: "Write version 3 or 4, whose call stacks share their callers.",
  });
}

function usedStacks({ stacks, contexts, records }: HeapProfile): Uint8Array {
  const used = new Uint8Array(stacks.length);
  for (let row = 0; row < contexts.length; row++) used[contexts.stack[row]] = 1;
  for (let site = 0; site < records.callSiteStack.length; site++) used[records.callSiteStack[site]] = 1;
  return used;
}
