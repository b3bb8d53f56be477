import { decodeText } from "@profkit/primitives";

/** Call targets, memory operation sizes and vtables, numbered 0 to 2 in every format. */
export const VALUE_KINDS = 3;
export const [CALL_TARGET, MEMORY_SIZE, VTABLE] = [0, 1, 2];

/** The columns that all runs of one binary share: which functions there are and where their data lies. */
export interface FunctionLayout {
  readonly length: number;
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

/** What the value sites saw. */
export interface ValueTable {
  /** A site's entries run from its cell to the next. */
  readonly entryStarts: Uint32Array;
  /** Two cells an entry: the value, then its count. */
  readonly entries: BigUint64Array;
}

/** A profile's functions, as columns. */
export interface FunctionTable {
  readonly layout: FunctionLayout;
  readonly counters: BigUint64Array;
  readonly bitmaps: Uint8Array;
  readonly values: ValueTable;
}

/** The values seen at one place in a function. A call target or vtable is a name's hash, or 0 when it is unknown. */
export type ValueSite = readonly { readonly value: bigint; readonly count: bigint }[];

/** One function. A name can have several records, each with another hash. */
export interface FunctionRecord {
  /** For display. `nameBytes` is exact. */
  readonly name: string;
  readonly nameBytes: Uint8Array;
  readonly nameHash: bigint;
  /** The hash of the function's structure. */
  readonly hash: bigint;
  readonly counters: BigUint64Array;
  /** The MC/DC test vectors that were seen. */
  readonly bitmap: Uint8Array;
  readonly callSites: readonly ValueSite[];
  readonly memorySizeSites: readonly ValueSite[];
  readonly vtableSites: readonly ValueSite[];
}

/** A profile's records, made one at a time. Their arrays are views into the profile. */
export function* functionsOf(profile: { readonly functions: FunctionTable }): Generator<FunctionRecord> {
  for (let row = 0; row < profile.functions.layout.length; row++) yield functionAt(profile.functions, row);
}

export function functionAt(table: FunctionTable, row: number): FunctionRecord {
  const { names, nameHashes, hashes } = table.layout;
  return {
    name: decodeText(names[row]),
    nameBytes: names[row],
    nameHash: nameHashes[row],
    hash: hashes[row],
    counters: countersAt(table, row),
    bitmap: bitmapAt(table, row),
    callSites: sitesAt(table, row, CALL_TARGET),
    memorySizeSites: sitesAt(table, row, MEMORY_SIZE),
    vtableSites: sitesAt(table, row, VTABLE),
  };
}

export function countersAt({ layout, counters }: FunctionTable, row: number): BigUint64Array {
  return counters.subarray(layout.counterStarts[row], layout.counterStarts[row] + layout.counterCounts[row]);
}

export function bitmapAt({ layout, bitmaps }: FunctionTable, row: number): Uint8Array {
  return bitmaps.subarray(layout.bitmapStarts[row], layout.bitmapStarts[row] + layout.bitmapLengths[row]);
}

export function siteCountAt({ siteStarts }: FunctionLayout, row: number, kind: number): number {
  return siteStarts[VALUE_KINDS * row + kind + 1] - siteStarts[VALUE_KINDS * row + kind];
}

export function hasSites({ siteStarts }: FunctionLayout, row: number): boolean {
  return siteStarts[VALUE_KINDS * (row + 1)] > siteStarts[VALUE_KINDS * row];
}

export function sitesAt({ layout, values }: FunctionTable, row: number, kind: number): ValueSite[] {
  const { entryStarts, entries } = values;
  const sites: ValueSite[] = [];
  const cell = VALUE_KINDS * row + kind;
  for (let site = layout.siteStarts[cell]; site < layout.siteStarts[cell + 1]; site++) {
    const seen = [];
    for (let entry = entryStarts[site]; entry < entryStarts[site + 1]; entry++) {
      seen.push({ value: entries[2 * entry], count: entries[2 * entry + 1] });
    }
    sites.push(seen);
  }
  return sites;
}

/** The rows for which `test` holds. */
export function rowsWhere(layout: FunctionLayout, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < layout.length; row++) {
    if (test(row)) rows.push(row);
  }
  return rows;
}
