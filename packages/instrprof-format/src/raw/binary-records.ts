import { FormatError } from "@profkit/primitives";
import { type RecordFormat, recordFormat } from "./record-format.js";

/** Where an instrumented binary keeps its functions' records, and how it stores numbers. */
export interface RecordSections {
  /** The bytes of each `__llvm_prf_data` or `__llvm_covdata` section. */
  readonly records: readonly Uint8Array[];
  /** The size of all its counters, which no function's can pass. */
  readonly counterByteLength: number;
  readonly littleEndian: boolean;
  readonly pointerSize: 4 | 8;
}

/** The functions that a binary would write into its profiles, as columns. */
export interface BinaryRecords {
  readonly nameHashes: BigUint64Array;
  readonly hashes: BigUint64Array;
}

// One raw version for each size of record.
const LAYOUT_VERSIONS = [10, 8, 11];
const HASH_BYTES = 8;

/** Reads the hashes in a binary's records. A binary does not state their layout, but only one makes sense of them. */
export function readBinaryRecords(sections: RecordSections): BinaryRecords {
  for (const version of LAYOUT_VERSIONS) {
    const found = readAs(sections, recordFormat(version, sections.pointerSize));
    if (found) return found;
  }
  throw new FormatError({
    code: "unsupported-version",
    message: "its profile records have the layout of no known release",
    remedy: "Run it once, and give the raw profile in its place.",
  });
}

function readAs(sections: RecordSections, { size, counterCount }: RecordFormat): BinaryRecords | undefined {
  const { records, counterByteLength, littleEndian } = sections;
  const most = records.reduce((sum, { length }) => sum + Math.ceil(length / size), 0);
  const [nameHashes, hashes] = [new BigUint64Array(most), new BigUint64Array(most)];
  let rows = 0;
  for (const bytes of records) {
    // The last record may lack its padding.
    if (bytes.length % size !== 0 && size - (bytes.length % size) >= HASH_BYTES) return undefined;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at < bytes.length; at += size) {
      const nameHash = view.getBigUint64(at, littleEndian);
      const counters = view.getUint32(at + counterCount, littleEndian);
      // Windows' runtime marks the section's ends with empty records.
      if (nameHash === 0n && counters === 0) continue;
      if (nameHash === 0n || counters === 0 || counters > counterByteLength) return undefined;
      nameHashes[rows] = nameHash;
      hashes[rows++] = view.getBigUint64(at + HASH_BYTES, littleEndian);
    }
  }
  return { nameHashes: nameHashes.subarray(0, rows), hashes: hashes.subarray(0, rows) };
}
