import { FormatError, halvesOf, U64_MAX } from "@profkit/primitives";
import { MAX_SPAN_BYTES, PROBE_SECTION } from "./encoding.js";
import type { Placement } from "./placement.js";
import { sortByAddress } from "./record-decoder.js";

/** Runs of probe rows whose addresses do not interleave with any other run's. Most are one function. */
export interface Clusters {
  readonly length: number;
  /** The lowest address of each, rising. A probe stores only its 32-bit distance from this. */
  readonly start: BigUint64Array;
  /** With one more entry, for the end of the last. */
  readonly firstRow: Uint32Array;
}

export interface RowLayout {
  readonly clusters: Clusters;
  /** By position in `records`: the record's first probe row, and its lowest probe's distance from the cluster's start. */
  readonly firstRow: Uint32Array;
  readonly lowestOffset: Uint32Array;
  /** By position too: the cluster whose first rows are the record's, or -1. */
  readonly leads: Int32Array;
}

/**
 * Gives records their probe rows in address order before any is decoded, so that only each cluster is left to sort.
 * Records with no address come last.
 */
export function layOutRows(placement: Placement, records: readonly number[]): RowLayout {
  const { probeCount, lowest, highest } = placement.directory.records;
  const { placed, starts } = inAddressOrder(placement, records);
  const halves = halvesOf(starts);

  const [firstRow, lowestOffset] = [new Uint32Array(records.length), new Uint32Array(records.length)];
  const leads = new Int32Array(records.length).fill(-1);
  const clusters = {
    length: 0,
    start: new BigUint64Array(placed.length),
    firstRow: new Uint32Array(placed.length + 1),
  };
  const clusterHalves = halvesOf(clusters.start);
  let [row, leader, reach] = [0, 0, -1];
  for (let at = 0; at < placed.length; at++) {
    const i = placed[at];
    const record = records[i];
    let distance = (halves[2 * i + 1] - halves[2 * leader + 1]) * 2 ** 32 + (halves[2 * i] - halves[2 * leader]);
    if (clusters.length === 0 || distance > reach) {
      leads[i] = clusters.length;
      clusterHalves[2 * clusters.length] = halves[2 * i];
      clusterHalves[2 * clusters.length + 1] = halves[2 * i + 1];
      clusters.firstRow[clusters.length++] = row;
      leader = i;
      distance = reach = 0;
    }
    reach = Math.max(reach, distance + highest[record] - lowest[record]);
    if (reach >= MAX_SPAN_BYTES)
      throw recordError(placement, record, "limit", "interleaved functions span more than 4 GiB");
    firstRow[i] = row;
    lowestOffset[i] = distance;
    row += probeCount[record];
  }
  clusters.firstRow[clusters.length] = row;
  records.forEach((record, i) => {
    if (placement.hasAddress(record)) return;
    firstRow[i] = row;
    row += probeCount[record];
  });
  return { clusters, firstRow, lowestOffset, leads };
}

/** The positions of the records that have an address and probes, and by position, the lowest probe's address. */
function inAddressOrder(
  placement: Placement,
  records: readonly number[],
): { placed: Uint32Array; starts: BigUint64Array } {
  const { probeCount, lowest, highest, anchor } = placement.directory.records;
  const [symbols, anchors] = [halvesOf(placement.index.symbols.address), halvesOf(anchor)];
  const starts = new BigUint64Array(records.length);
  const halves = halvesOf(starts);
  const placed = new Uint32Array(records.length);
  let count = 0;
  for (let i = 0; i < records.length; i++) {
    const record = records[i];
    if (!placement.hasAddress(record) || probeCount[record] === 0) continue;
    const symbol = placement.symbol[record];
    const origins = symbol >= 0 ? symbols : anchors;
    const at = 2 * (symbol >= 0 ? symbol : record);
    // Only a record that reaches across a multiple of 2^32 needs a bigint.
    if (origins[at] + lowest[record] >= 0 && origins[at] + highest[record] < 2 ** 32) {
      halves[2 * i] = origins[at] + lowest[record];
      halves[2 * i + 1] = origins[at + 1];
    } else {
      starts[i] = checkedStart(placement, record);
    }
    placed[count++] = i;
  }
  const used = placed.subarray(0, count);
  sortByAddress(placement.directory.records, used, starts);
  return { placed: used, starts };
}

function checkedStart(placement: Placement, record: number): bigint {
  const { lowest, highest } = placement.directory.records;
  const start = placement.startOf(record);
  if (start >= 0n && start + BigInt(highest[record] - lowest[record]) <= U64_MAX) return start;
  throw recordError(placement, record, "malformed", "a probe lies outside the address space");
}

function recordError(placement: Placement, record: number, code: "limit" | "malformed", message: string): FormatError {
  return new FormatError({
    code,
    message,
    section: PROBE_SECTION,
    byteOffset: placement.directory.records.byteOffset[record],
  });
}
