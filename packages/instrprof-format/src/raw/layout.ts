import { decodeText, type FormatError } from "@profkit/primitives";
import { type FunctionLayout, hasSites, rowsWhere, VALUE_KINDS } from "../function-table.js";
import { originOf, type ProfileOrigin } from "../origin.js";
import { emptyValueBlockSize } from "../value-block.js";
import { indexedVersionsOfRaw } from "../versions.js";
import type { RawModule } from "./header.js";
import type { RawRecords } from "./records.js";

/** What is learnt once for all runs of one binary. */
export interface RawLayout {
  readonly functions: FunctionLayout;
  /** The records that have a value block. */
  readonly rowsWithSites: readonly number[];
  /** The size of each of those blocks when its sites saw nothing. */
  readonly emptyBlockSizes: readonly number[];
  readonly vtableNames: readonly Uint8Array[];
  readonly origin: ProfileOrigin;
}

export const TIMESTAMP_BYTES = 8;

// Records may share counters, and sites may have no data, so the file's size alone does not bound what they claim.
const CLAIMS_PER_BYTE = 16;
const FREE_CLAIMS = 2 ** 18;

/** Checks every record against its section, and turns byte offsets into counter indexes. */
export function learnLayout(module: RawModule, records: RawRecords, vtableNames: readonly Uint8Array[]): RawLayout {
  const { flags, version } = module.header;
  const counterSize = flags.byteCoverage ? 1 : 8;
  const timestampSlots = flags.temporal ? TIMESTAMP_BYTES / counterSize : 0;
  checkRecords(module, records, counterSize, timestampSlots);
  const siteStarts = new Uint32Array(records.siteCounts.length + 1);
  for (let cell = 0; cell < records.siteCounts.length; cell++) {
    siteStarts[cell + 1] = siteStarts[cell] + records.siteCounts[cell];
  }
  const functions: FunctionLayout = {
    length: records.length,
    names: records.names,
    nameHashes: records.nameHashes,
    hashes: records.hashes,
    counterStarts: records.counterOffsets.map((offset) => offset / counterSize + timestampSlots),
    counterCounts: records.counterCounts.map((count) => count - timestampSlots),
    bitmapStarts: records.bitmapOffsets,
    bitmapLengths: records.bitmapLengths,
    siteStarts,
  };
  const rowsWithSites = rowsWhere(functions, (row) => hasSites(functions, row));
  return {
    functions,
    rowsWithSites,
    emptyBlockSizes: rowsWithSites.map((row) => emptyValueBlockSize(functions, row)),
    vtableNames,
    origin: originOf(functions, flags, indexedVersionsOfRaw(version)),
  };
}

function checkRecords(module: RawModule, records: RawRecords, counterSize: number, timestampSlots: number): void {
  const { counterByteLength, bitmapByteLength } = module.header;
  const { counterOffsets, counterCounts, bitmapOffsets, bitmapLengths, siteCounts } = records;
  let claims = 0;
  for (let row = 0; row < records.length; row++) {
    if (counterCounts[row] <= timestampSlots) throw badRecord(module, records, row, "it has no counters");
    const end = counterOffsets[row] + counterCounts[row] * counterSize;
    if (end > counterByteLength || counterOffsets[row] % counterSize !== 0) {
      const where = `bytes ${counterOffsets[row] | 0} to ${end | 0} of ${counterByteLength}`;
      throw badRecord(module, records, row, `its counters cannot be at ${where}`);
    }
    if (bitmapLengths[row] > 0 && bitmapOffsets[row] + bitmapLengths[row] > bitmapByteLength) {
      throw badRecord(module, records, row, `its bitmap lies outside the ${bitmapByteLength} bytes of bitmaps`);
    }
    claims += counterCounts[row] + bitmapLengths[row];
    for (let kind = 0; kind < VALUE_KINDS; kind++) claims += siteCounts[VALUE_KINDS * row + kind];
  }
  if (claims > FREE_CLAIMS + CLAIMS_PER_BYTE * (counterByteLength + bitmapByteLength)) {
    throw module.records.error("limit", `the records claim ${claims} counters and sites, far more than the file holds`);
  }
}

function badRecord(module: RawModule, records: RawRecords, row: number, fault: string): FormatError {
  const name = decodeText(records.names[row]);
  if (module.header.counterOnly) {
    return module.counters.error(
      "mismatch",
      `the binary's function ${name} does not fit the profile: ${fault}`,
      "Use the very binary that wrote the profile.",
    );
  }
  return module.records
    .seek((row * module.records.data.length) / records.length)
    .error(
      "malformed",
      `bad record for ${name}: ${fault}`,
      "Unless the file is damaged, the program links objects of different LLVM releases. Build it all with one.",
    );
}
