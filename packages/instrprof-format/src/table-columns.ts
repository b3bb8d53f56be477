// A table as a list of columns, in the order of the fields of `Table` in kernel/table.ts.
import type { FunctionTable } from "./function-table.js";
import { makeLayout, packedNamesOf } from "./layout.js";

export const COLUMN = {
  nameBytes: 0,
  nameSpans: 1,
  nameHashes: 2,
  hashes: 3,
  counterStarts: 4,
  counterCounts: 5,
  bitmapStarts: 6,
  bitmapLengths: 7,
  siteStarts: 8,
  counters: 9,
  bitmaps: 10,
  entryStarts: 11,
  entries: 12,
} as const;

export type ArrayType<View> = {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
};

export function columnsOfTable({ layout, counters, bitmaps, values }: FunctionTable): ArrayBufferView[] {
  const { bytes, spans } = packedNamesOf(layout);
  const { nameHashes, hashes, counterStarts, counterCounts, bitmapStarts, bitmapLengths, siteStarts } = layout;
  const rows = [nameHashes, hashes, counterStarts, counterCounts, bitmapStarts, bitmapLengths];
  return [
    bytes,
    spans,
    ...rows.map((column) => column.subarray(0, layout.length)),
    siteStarts,
    counters,
    bitmaps,
    values.entryStarts,
    values.entries,
  ];
}

export function tableOfColumns(view: <View>(type: ArrayType<View>, column: number) => View): FunctionTable {
  const names = { bytes: view(Uint8Array, COLUMN.nameBytes), spans: view(Uint32Array, COLUMN.nameSpans) };
  return {
    layout: makeLayout(names, {
      nameHashes: view(BigUint64Array, COLUMN.nameHashes),
      hashes: view(BigUint64Array, COLUMN.hashes),
      counterStarts: view(Uint32Array, COLUMN.counterStarts),
      counterCounts: view(Uint32Array, COLUMN.counterCounts),
      bitmapStarts: view(Uint32Array, COLUMN.bitmapStarts),
      bitmapLengths: view(Uint32Array, COLUMN.bitmapLengths),
      siteStarts: view(Uint32Array, COLUMN.siteStarts),
    }),
    counters: view(BigUint64Array, COLUMN.counters),
    bitmaps: view(Uint8Array, COLUMN.bitmaps),
    values: { entryStarts: view(Uint32Array, COLUMN.entryStarts), entries: view(BigUint64Array, COLUMN.entries) },
  };
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return array instanceof Uint8Array ? array : new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}
