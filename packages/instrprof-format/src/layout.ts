// The columns of a layout. Its names stay packed until someone asks for the array, as a view costs 100 bytes.
import { ByteWriter } from "@profkit/primitives";

/** The columns that all runs of one binary share: which functions there are and where their data lies. */
export interface FunctionLayout {
  readonly length: number;
  /** Made on first use. For a large profile, `functionsOf` takes less memory. */
  readonly names: readonly Uint8Array[];
  readonly nameHashes: BigUint64Array;
  readonly hashes: BigUint64Array;
  readonly counterStarts: Uint32Array;
  readonly counterCounts: Uint32Array;
  readonly bitmapStarts: Uint32Array;
  readonly bitmapLengths: Uint32Array;
  /** The value sites of one row and kind run from the cell `3 * row + kind` to the next cell. */
  readonly siteStarts: Uint32Array;
}

export type LayoutColumns = Omit<FunctionLayout, "length" | "names">;

export interface PackedNames {
  readonly bytes: Uint8Array;
  /** Two cells a row: a start and a length. */
  readonly spans: Uint32Array;
}

const packedNames = new WeakMap<FunctionLayout, PackedNames>();

export function makeLayout(packed: PackedNames, columns: LayoutColumns): FunctionLayout {
  let names: Uint8Array[] | undefined;
  const layout: FunctionLayout = {
    length: columns.hashes.length,
    get names(): readonly Uint8Array[] {
      names ??= Array.from({ length: layout.length }, (_, row) => nameAt(layout, row));
      return names;
    },
    ...columnsOf(columns),
  };
  packedNames.set(layout, packed);
  return layout;
}

/** The layout with some columns replaced. */
export function withColumns(layout: FunctionLayout, changes: Partial<LayoutColumns>): FunctionLayout {
  return makeLayout(packedNamesOf(layout), { ...columnsOf(layout), ...changes });
}

/** One row's name, without making all of `names`. */
export function nameAt(layout: FunctionLayout, row: number): Uint8Array {
  const packed = packedNames.get(layout);
  if (!packed) return layout.names[row];
  return packed.bytes.subarray(packed.spans[2 * row], packed.spans[2 * row] + packed.spans[2 * row + 1]);
}

export function packedNamesOf(layout: FunctionLayout): PackedNames {
  return packedNames.get(layout) ?? packNames(layout.length, (row) => layout.names[row]);
}

export function packNames(count: number, nameOf: (row: number) => Uint8Array): PackedNames {
  const spans = new Uint32Array(2 * count);
  const bytes = new ByteWriter();
  for (let row = 0; row < count; row++) {
    const name = nameOf(row);
    spans[2 * row] = bytes.byteLength;
    spans[2 * row + 1] = name.length;
    bytes.bytes(name);
  }
  return { bytes: bytes.finish(), spans };
}

/** The rows for which `test` holds. */
export function rowsWhere(layout: FunctionLayout, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < layout.length; row++) {
    if (test(row)) rows.push(row);
  }
  return rows;
}

export function hasBitmaps({ bitmapLengths }: FunctionLayout): boolean {
  for (let row = 0; row < bitmapLengths.length; row++) {
    if (bitmapLengths[row] > 0) return true;
  }
  return false;
}

export function columnsOf(layout: LayoutColumns): LayoutColumns {
  const { nameHashes, hashes, counterStarts, counterCounts, bitmapStarts, bitmapLengths, siteStarts } = layout;
  return { nameHashes, hashes, counterStarts, counterCounts, bitmapStarts, bitmapLengths, siteStarts };
}
