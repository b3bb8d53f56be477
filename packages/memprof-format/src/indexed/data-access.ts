import { readNameBlobs, writeNameBlob } from "@profkit/llvm-support";
import { type ByteWriter, type Cursor, decodeText, encodeText } from "@profkit/primitives";
import { type DataAccessProfile, type DataAccessRecord, unlessEmpty } from "../model/heap-profile.js";

export function readDataAccess(cursor: Cursor): DataAccessProfile | undefined {
  const stringCount = cursor.u64AsNumber("the number of strings");
  const coldCount = cursor.u64AsNumber("the number of cold symbols");
  const blobBytes = cursor.u64AsNumber("the size of the strings");
  const names = readNameBlobs(cursor.child(blobBytes, "the strings")).map(decodeText);
  if (names.length !== stringCount + coldCount) {
    throw cursor.error("malformed", `${stringCount + coldCount} strings are announced but ${names.length} are there`);
  }
  cursor.skip(paddingAfter(blobBytes), "padding");

  function stringAt(index: bigint): string {
    if (index < stringCount) return names[Number(index)];
    throw cursor.error("malformed", `a data-access record uses string ${index} of ${stringCount}`);
  }

  const coldStringHashes = readList(cursor, () => cursor.u64());
  const records = readList(cursor, (): DataAccessRecord => {
    const id = cursor.u64();
    return {
      symbol: cursor.u8() ? id : stringAt(id),
      accessCount: cursor.u64(),
      locations: readList(cursor, () => ({ file: stringAt(cursor.u64()), line: cursor.u32() })),
    };
  });
  if (new Set(records.map(({ symbol }) => symbol)).size < records.length) {
    throw cursor.error("malformed", "a symbol has two data-access records");
  }
  return unlessEmpty({ records, coldSymbols: names.slice(stringCount), coldStringHashes });
}

export function writeDataAccess(out: ByteWriter, { records, coldSymbols, coldStringHashes }: DataAccessProfile): void {
  const used = records.flatMap(({ symbol, locations }) => [symbol, ...locations.map(({ file }) => file)]);
  const strings = [...new Set([...used.filter((name) => typeof name === "string"), ...coldSymbols])];
  const indexes = new Map(strings.map((name, index) => [name, index]));
  const names = [...strings, ...coldSymbols].map(encodeText);
  const blob = names.length > 0 ? writeNameBlob(names, { compress: true }) : new Uint8Array();
  for (const count of [strings.length, coldSymbols.length, blob.length]) out.u64(count);
  out.bytes(blob);
  out.zeros(paddingAfter(blob.length));
  out.u64(coldStringHashes.length);
  for (const hash of coldStringHashes) out.u64(hash);
  out.u64(records.length);
  for (const { symbol, accessCount, locations } of records) {
    out.u64(typeof symbol === "string" ? (indexes.get(symbol) as number) : symbol);
    out.u8(typeof symbol === "string" ? 0 : 1);
    out.u64(accessCount);
    out.u64(locations.length);
    for (const { file, line } of locations) {
      out.u64(indexes.get(file) as number);
      out.u32(line);
    }
  }
}

function paddingAfter(byteLength: number): number {
  return (8 - (byteLength % 8)) % 8;
}

function readList<T>(cursor: Cursor, readItem: () => T): T[] {
  const items: T[] = [];
  for (let left = cursor.u64AsNumber("the length of a list"); left > 0; left--) items.push(readItem());
  return items;
}
