import { Cursor, FormatError } from "@profkit/primitives";

/** One item of an on-disk hash table. */
export interface HashTableItem {
  readonly hash: bigint;
  readonly key: Uint8Array;
  /** Confined to the item's data. */
  readonly data: Cursor;
}

/** How a table's items are laid out. */
export interface HashTableLayout {
  /** The key's size, for a table whose items do not state it. */
  readonly fixedKeyLength?: number;
}

/** Reads the two counts that a table begins with, and checks that its bucket offsets, which follow, fit the file. */
export function readHashTableSize(cursor: Cursor, fileLength: number): { bucketCount: number; itemCount: number } {
  const byteOffset = cursor.fileOffset;
  const bucketCount = cursor.u64AsNumber("the number of hash buckets");
  const itemCount = cursor.u64AsNumber("the number of hash items");
  const remaining = fileLength - cursor.fileOffset;
  if (8 * bucketCount > remaining) {
    const message = `truncated: ${8 * bucketCount} bytes are needed for the hash buckets but ${remaining} remain`;
    throw cursor.error("truncated", message);
  }
  if (bucketCount === 0 || (bucketCount & (bucketCount - 1)) !== 0 || itemCount > fileLength) {
    const message = `a hash table cannot have ${itemCount} items in ${bucketCount} buckets`;
    throw new FormatError({ code: "malformed", byteOffset, message });
  }
  return { bucketCount, itemCount };
}

/** LLVM's `OnDiskChainedHashTable`, as indexed profiles use it. Items are decoded on request. */
export class HashTableReader {
  readonly itemCount: number;
  private readonly bucketCount: number;
  private readonly bucketOffsets: Cursor;
  private readonly file: Uint8Array;
  private readonly layout: HashTableLayout;

  /** `tableOffset` is where the bucket count stands. All offsets count from the start of `file`. */
  constructor(file: Uint8Array, tableOffset: number, layout: HashTableLayout = {}) {
    const cursor = new Cursor(file).seek(tableOffset, "the hash table");
    const { bucketCount, itemCount } = readHashTableSize(cursor, file.length);
    this.bucketCount = bucketCount;
    this.itemCount = itemCount;
    this.bucketOffsets = cursor.child(bucketCount * 8);
    this.file = file;
    this.layout = layout;
  }

  /** The items with that hash, reading one bucket only. */
  find(hash: bigint): HashTableItem[] {
    const offset = this.bucketOffset(Number(hash & BigInt(this.bucketCount - 1)));
    if (offset === 0) return [];
    return this.readBucket(new Cursor(this.file).seek(offset, "a hash bucket")).filter((item) => item.hash === hash);
  }

  /** Every item, in file order. */
  *items(): Generator<HashTableItem> {
    const cursor = new Cursor(this.file);
    let found = 0;
    for (let bucket = 0; bucket < this.bucketCount; bucket++) {
      const offset = this.bucketOffset(bucket);
      if (offset === 0) continue;
      // Buckets that overlapped would count their items twice.
      if (offset < cursor.position) throw cursor.error("malformed", `hash bucket ${bucket} overlaps the one before it`);
      const items = this.readBucket(cursor.seek(offset, "a hash bucket"));
      found += items.length;
      yield* items;
    }
    if (found !== this.itemCount) {
      throw cursor.error("malformed", `a hash table announces ${this.itemCount} items but holds ${found}`);
    }
  }

  private bucketOffset(bucket: number): number {
    return this.bucketOffsets.seek(bucket * 8).u64AsNumber("a hash bucket's offset");
  }

  private readBucket(cursor: Cursor): HashTableItem[] {
    const items: HashTableItem[] = [];
    for (let left = cursor.u16(); left > 0; left--) {
      const hash = cursor.u64();
      const keyLength = this.layout.fixedKeyLength ?? cursor.u64AsNumber("a key's size");
      const dataLength = cursor.u64AsNumber("an item's size");
      items.push({ hash, key: cursor.bytes(keyLength, "a key"), data: cursor.child(dataLength, "an item") });
    }
    return items;
  }
}
