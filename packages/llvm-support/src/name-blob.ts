import { ByteWriter, type Cursor } from "@profkit/primitives";
import { compressZlib, decompress } from "@profkit/primitives/compression";

const SEPARATOR = 0x01;
const BEST_COMPRESSION = 9;

/**
 * Reads name blobs to the cursor's end. A blob is a plain size, a zlib size (0 when stored plain) and names joined by
 * the byte 1. Plain names are views into the input.
 */
export function readNameBlobs(cursor: Cursor): Uint8Array[] {
  const names: Uint8Array[] = [];
  for (const blob of splitNameBlobs(cursor)) splitNames(readJoinedNames(blob), names);
  return names;
}

/** A cursor for each blob, without decoding any. A binary has one blob for each of its objects. */
export function splitNameBlobs(cursor: Cursor): Cursor[] {
  const blobs: Cursor[] = [];
  while (!cursor.atEnd) {
    const start = cursor.position;
    const plainSize = cursor.uleb();
    // The linker pads between the blobs of two objects.
    if (plainSize === 0) continue;
    const storedSize = cursor.uleb() || plainSize;
    const byteLength = cursor.position - start + storedSize;
    blobs.push(cursor.seek(start).child(byteLength, "the names"));
  }
  return blobs;
}

/** Encodes names as one blob. `compress` gives the bytes of an LLVM that was built with zlib. */
export function writeNameBlob(names: readonly Uint8Array[], options: { readonly compress: boolean }): Uint8Array {
  const joined = new ByteWriter();
  names.forEach((name, index) => {
    if (index > 0) joined.u8(SEPARATOR);
    joined.bytes(name);
  });
  const compressed = options.compress ? compressZlib(joined.finish(), BEST_COMPRESSION) : undefined;
  const blob = new ByteWriter();
  blob.uleb(joined.byteLength);
  blob.uleb(compressed?.length ?? 0);
  blob.bytes(compressed ?? joined.finish());
  return blob.finish();
}

/** Reads one blob, and gives its names as they are stored: joined by the byte 1. */
export function readJoinedNames(cursor: Cursor): Uint8Array {
  const plainSize = cursor.uleb();
  const zlibSize = cursor.uleb();
  if (zlibSize === 0) return cursor.bytes(plainSize, "the names");
  const place = { byteOffset: cursor.fileOffset, section: cursor.section };
  return decompress("zlib", cursor.bytes(zlibSize, "the compressed names"), plainSize, place);
}

function splitNames(joined: Uint8Array, names: Uint8Array[]): void {
  for (let start = 0; start < joined.length; ) {
    const separator = joined.indexOf(SEPARATOR, start);
    const end = separator < 0 ? joined.length : separator;
    if (end > start) names.push(joined.subarray(start, end));
    start = end + 1;
  }
}
