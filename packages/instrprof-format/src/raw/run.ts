// What one run of a module recorded: its counters, bitmaps and values.
import { type Cursor, decodeName } from "@profkit/primitives";
import { countersAt } from "../function-table.js";
import { nameAt, rowsWhere } from "../layout.js";
import { selectRows } from "../row-selection.js";
import { copyOfTable } from "../table-joiner.js";
import type { TableKernel } from "../table-kernel.js";
import { type ProfileWarning, UNIFORMITY_DROPPED, type WarningOptions } from "../warnings.js";
import { isRawProfile, type RawModule } from "./header.js";
import type { RawContext, RawLayout } from "./layout.js";
import { recordFormat, vtableRecordSize } from "./record-format.js";

// At one count a nanosecond this takes two years, so only a stray write gets a counter beyond it.
const MAX_RAW_COUNT = 2n ** 56n;

const NO_VALUE_DATA: ProfileWarning = {
  code: "no-value-data",
  message: "the counters are whole, but there are no value profiles",
  remedy:
    "Continuous mode (%c), Fuchsia and the buffer API write none. Otherwise, the file was cut short where they begin.",
};

const ORPHANS_DROPPED: ProfileWarning = {
  code: "data-dropped",
  message: "some counters belong to no function of the profile, so their counts are left out",
  remedy: "If some objects were built with -profile-correlate, their functions are in the binary. Correlate with it.",
  remedyCode: "correlate-the-rest",
};

/** Makes a table in `arena`, and moves `rest` past the values. `isWhole` says that it has all rows of the layout. */
export function readRun(
  context: RawContext,
  arena: number,
  { module, rest }: { module: RawModule; rest: Cursor },
  layout: RawLayout,
  options: WarningOptions,
): { table: number; isWhole: boolean } {
  const { kernel, file } = context;
  const { exports } = kernel;
  const { header, counters, bitmaps } = module;
  if (module.hasUniformCounters) options.onWarning?.(UNIFORMITY_DROPPED);
  exports.beginInput(file.address, header.littleEndian);
  const run = exports.newRunOf(arena, layout.table);
  const sections = [file.put(counters), file.put(bitmaps), bitmaps.data.length] as const;
  const countBits = BigInt.asUintN(64, exports.readCounters(run, layout.address, ...sections));
  if (!exports.declaresSites(layout.address)) {
    exports.noValues(run);
  } else if (hasValueData(rest)) {
    rest.position = readValues(context, arena, module, layout, run, rest);
  } else {
    exports.noValues(run);
    options.onWarning?.(NO_VALUE_DATA);
  }
  // The padding between one-byte counters and timestamps reads as reached.
  const isPadded = header.flags.byteCoverage && header.flags.temporal;
  if (!layout.isCorrelated && !isPadded && exports.countOrphans(run, layout.address) > 0) {
    options.onWarning?.(ORPHANS_DROPPED);
  }
  const table = countBits < MAX_RAW_COUNT ? run : withoutAbsurdCounts(kernel, arena, run, options);
  return { table, isWhole: table === run };
}

export function afterZeros(file: Uint8Array, byteOffset: number): number {
  let at = byteOffset;
  while (at < file.length && file[at] === 0) at++;
  return at;
}

function hasValueData({ data, position }: Cursor): boolean {
  const following = data.subarray(afterZeros(data, position));
  return following.length > 0 && !isRawProfile(following);
}

function readValues(
  { kernel: { exports }, file }: RawContext,
  arena: number,
  { header, records, vtables }: RawModule,
  { address, format }: RawLayout,
  run: number,
  rest: Cursor,
): number {
  const end =
    exports.readValues(arena, run, address, file.putTail(rest.position), file.address + rest.data.length) >>> 0;
  const { pointerSize } = header;
  const recordCount = records.data.length / recordFormat(header.version, pointerSize).size;
  exports.nameCallTargets(arena, run, format, file.put(records), recordCount);
  const size = vtableRecordSize(pointerSize);
  exports.nameVtables(arena, run, pointerSize, file.put(vtables), vtables.data.length / size, size);
  return end - file.address;
}

function withoutAbsurdCounts(kernel: TableKernel, arena: number, run: number, options: WarningOptions): number {
  const table = copyOfTable(kernel.viewTable(run));
  const absurd = new Set(
    rowsWhere(table.layout, (row) => countersAt(table, row).some((count) => count > MAX_RAW_COUNT)),
  );
  if (absurd.size === 0) return run;
  for (const row of absurd) {
    options.onWarning?.({
      code: "absurd-counter",
      message: "a counter is above 2^56, so its function is left out of that input",
      remedy: "The program may have written over its counters.",
      functionName: decodeName(nameAt(table.layout, row)),
    });
  }
  const sane = rowsWhere(table.layout, (row) => !absurd.has(row));
  return kernel.putTable(arena, selectRows(table, sane));
}
