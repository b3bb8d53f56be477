import type { ByteWriter, Cursor } from "@profkit/primitives";

/** Reads ids to the cursor's end. Each is a copy. */
export function readBinaryIds(cursor: Cursor): Uint8Array[] {
  const ids: Uint8Array[] = [];
  while (!cursor.atEnd) {
    const byteLength = cursor.u64AsNumber("a binary id's size");
    if (byteLength === 0 || byteLength > cursor.remaining) {
      throw cursor.error("malformed", `a binary id cannot have ${byteLength} bytes where ${cursor.remaining} remain`);
    }
    ids.push(new Uint8Array(cursor.bytes(byteLength)));
    // LLVM 13.0 does not pad.
    cursor.skip(Math.min(-byteLength & 7, cursor.remaining));
  }
  return ids;
}

export function writeBinaryIds(out: ByteWriter, ids: readonly Uint8Array[]): void {
  const sizeOffset = out.zeros(8);
  for (const id of ids) {
    out.u64(id.length);
    out.bytes(id);
    out.zeros(-id.length & 7);
  }
  out.patchU64(sizeOffset, out.byteLength - sizeOffset - 8);
}
