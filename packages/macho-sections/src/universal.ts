import { type ByteSource, Cursor, sourceWithin } from "@profkit/primitives";

const FAT_MAGIC = 0xcafe_babe;
const FAT_MAGIC_64 = 0xcafe_babf;
const HEADER_BYTES = 8;
// A Java class has the same magic, followed by its version, which is 45 or more.
const MAX_SLICES = 44;

/** One architecture's part of a file: a Mach-O image or, in a universal library, an archive. */
export interface Slice extends ByteSource {
  /** Where it starts in the whole file. */
  readonly byteOffset: number;
}

/** Whether bytes start as a universal file does. The first 8 are enough. */
export function isUniversal(head: Uint8Array): boolean {
  if (head.length < HEADER_BYTES) return false;
  const cursor = new Cursor(head, { littleEndian: false });
  const magic = cursor.u32();
  return (magic === FAT_MAGIC || magic === FAT_MAGIC_64) && cursor.u32() <= MAX_SLICES;
}

/** The slices of a universal file, or a thin file as the only one. */
export function slicesOf(source: ByteSource): Slice[] {
  const head = source.read(0, Math.min(HEADER_BYTES, source.byteLength));
  if (!isUniversal(head)) return [sliceAt(source, 0, source.byteLength)];
  const header = new Cursor(head, { littleEndian: false });
  const wide = header.u32() === FAT_MAGIC_64;
  const count = header.u32();
  if (count === 0) throw header.error("malformed", "a universal file has no architectures");
  const entryBytes = wide ? 32 : 20;
  const table = new Cursor(source.read(HEADER_BYTES, count * entryBytes), {
    littleEndian: false,
    baseOffset: HEADER_BYTES,
  });
  const next = (): number => (wide ? table.u64AsNumber() : table.u32());
  return Array.from({ length: count }, (_, index) => {
    // Each slice's own header repeats the processor's type and subtype.
    table.seek(index * entryBytes + 8);
    return sliceAt(source, next(), next());
  });
}

function sliceAt(source: ByteSource, byteOffset: number, byteLength: number): Slice {
  return { ...sourceWithin(source, byteOffset, byteLength, "the Mach-O image"), byteOffset };
}
