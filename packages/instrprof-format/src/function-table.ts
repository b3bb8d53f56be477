import { decodeName } from "@profkit/primitives";
import { CALL_TARGET, MEMORY_SIZE, VALUE_KINDS, VTABLE } from "./kernel-constants.js";
import { type FunctionLayout, nameAt } from "./layout.js";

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
  /** A byte that is not UTF-8 is a lone surrogate here, as `decodeName` of @profkit/primitives gives it. */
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

/** One record, by its row. */
export function functionAt(table: FunctionTable, row: number): FunctionRecord {
  const { nameHashes, hashes } = table.layout;
  const nameBytes = nameAt(table.layout, row);
  return {
    name: decodeName(nameBytes),
    nameBytes,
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
