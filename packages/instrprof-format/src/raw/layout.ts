import { readNameBlobs } from "@profkit/llvm-support";
import { decodeName, FormatError } from "@profkit/primitives";
import { RECORD_BITMAP_OUTSIDE, RECORD_COUNTERS_OUTSIDE, RECORDS_CLAIM_TOO_MUCH } from "../kernel-constants.js";
import { faultOf } from "../kernel-faults.js";
import { hasBitmaps } from "../layout.js";
import { originOf } from "../origin.js";
import type { InstrProfile } from "../profile.js";
import { COLUMN } from "../table-columns.js";
import type { TableKernel } from "../table-kernel.js";
import { indexedVersionsOfRaw } from "../versions.js";
import { appendCorrelated, type Correlator, functionsOfBinary } from "./correlation.js";
import type { FileCopy } from "./file-copy.js";
import type { RawModule } from "./header.js";
import type { NameTable } from "./name-table.js";
import { recordFormat } from "./record-format.js";
import { MIXED_RELEASES, putRecordFormat, readRecords } from "./records.js";

/** What is learnt once for all runs of one binary. */
export interface RawLayout {
  /** Owns all that the layout has in the kernel. */
  readonly arena: number;
  /** The kernel's `RawLayout`, its `Table` and its `RecordFormat`. */
  readonly address: number;
  readonly table: number;
  readonly format: number;
  readonly length: number;
  /** Whether a binary gave some of the functions. */
  readonly isCorrelated: boolean;
  readonly facts: Omit<InstrProfile, "functions">;
}

/** What reading a module works with. */
export interface RawContext {
  readonly kernel: TableKernel;
  readonly names: NameTable;
  readonly correlate: Correlator | undefined;
  readonly file: FileCopy;
}

export const TIMESTAMP_BYTES = 8;

/** Decodes a module's records, and checks each against its sections. */
export function learnLayout(context: RawContext, arena: number, module: RawModule): RawLayout {
  const { kernel, names } = context;
  const { header } = module;
  const { flags, counterByteLength, bitmapByteLength } = header;
  const counterSize = flags.byteCoverage ? 1 : 8;
  const { table, count, claimedCounters } = readRecords(kernel, arena, names, header, {
    cursor: module.records,
    address: context.file.put(module.records),
    names: module.names,
    counterBase: module.countersDelta,
    bitmapBase: module.bitmapDelta,
    relative: recordFormat(header.version, header.pointerSize).relativePointers,
  });
  const correlated = functionsOfBinary(header, claimedCounters * counterSize, context.correlate);
  if (correlated) appendCorrelated(kernel, names, table, correlated);
  kernel.explain = (reason, row, first, second): FormatError => {
    if (reason === RECORDS_CLAIM_TOO_MUCH) {
      return module.records.error(
        "limit",
        `the records claim ${first} counters and sites, far more than the file holds`,
      );
    }
    const name = decodeName(kernel.nameAt(table, row));
    const fault = describeFault(module, reason, first, second);
    return row < count ? badRecord(module, row, name, fault) : wrongBinary(module, name, fault);
  };
  try {
    const timestampSlots = flags.temporal ? TIMESTAMP_BYTES / counterSize : 0;
    const sizes = [counterByteLength, bitmapByteLength, counterSize, timestampSlots] as const;
    const address = kernel.exports.settleLayout(arena, table, ...sizes);
    const format = putRecordFormat(kernel, arena, header);
    const evidence = {
      mayHaveLongHash: Boolean(kernel.exports.hasLongHash(table)),
      hasBitmaps: bitmapByteLength > 0 && hasBitmaps(kernel.viewTable(table).layout),
      hashes: kernel.view(BigUint64Array, kernel.column(table, COLUMN.hashes)),
      nameOf: (row: number): Uint8Array => kernel.nameAt(table, row),
    };
    return {
      arena,
      address,
      table,
      format,
      length: evidence.hashes.length,
      isCorrelated: correlated !== undefined,
      facts: {
        flags,
        binaryIds: header.binaryIds,
        traces: [],
        traceStreamSize: 0,
        vtableNames: readNameBlobs(module.vtableNames).map((name) => new Uint8Array(name)),
        targetNames: [],
        origin: originOf(evidence, flags, indexedVersionsOfRaw(header.version)),
      },
    };
  } finally {
    kernel.explain = faultOf;
  }
}

function describeFault({ header }: RawModule, reason: number, first: bigint, second: bigint): string {
  if (reason === RECORD_BITMAP_OUTSIDE)
    return `its bitmap lies outside the ${header.bitmapByteLength} bytes of bitmaps`;
  if (reason === RECORD_COUNTERS_OUTSIDE) {
    const start = BigInt.asIntN(32, first);
    return `its counters cannot be at bytes ${start} to ${start + second} of ${header.counterByteLength}`;
  }
  return first === 0n ? "it has no counters" : "it has no counters after its timestamp, as if built without timestamps";
}

function badRecord({ header, records }: RawModule, row: number, name: string, fault: string): FormatError {
  const { size } = recordFormat(header.version, header.pointerSize);
  return records.seek(row * size).error("malformed", `bad record for ${name}: ${fault}`, MIXED_RELEASES);
}

function wrongBinary({ counters }: RawModule, name: string, fault: string): FormatError {
  return new FormatError({
    code: "mismatch",
    byteOffset: counters.baseOffset,
    message: `the binary's function ${name} does not fit the profile: ${fault}`,
    remedy: "Use the very binary that wrote the profile.",
  });
}
