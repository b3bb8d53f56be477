import { readNameBlobs } from "@profkit/llvm-support";
import { type Cursor, decodeText } from "@profkit/primitives";
import { type FunctionTable, rowsWhere, type ValueTable } from "../function-table.js";
import type { NameTable } from "../name-table.js";
import type { InstrProfile } from "../profile.js";
import { TableBuilder } from "../table-builder.js";
import { UNIFORMITY_DROPPED, type WarningOptions } from "../warnings.js";
import { type Correlator, correlatedRecords } from "./correlation.js";
import { type FirstCall, readCounters, readFirstCalls, rowsWithAbsurdCounts, traceOf } from "./counters.js";
import { isRawProfile, type RawHeader, type RawModule, readRawModule } from "./header.js";
import { learnLayout, type RawLayout } from "./layout.js";
import { LayoutCache } from "./layout-cache.js";
import { recordFormat } from "./record-format.js";
import { decodeRecords, nameRecords } from "./records.js";
import { noValues, readValues } from "./values.js";

/** Reads raw files, learning each binary's layout once. */
export class RawReader {
  private readonly layouts = new LayoutCache();
  private readonly names: NameTable;
  private readonly correlate: Correlator | undefined;

  constructor(names: NameTable, correlate: Correlator | undefined) {
    this.names = names;
    this.correlate = correlate;
  }

  /** One profile for each module in the file. Their counters and bitmaps may be views into it. */
  read(file: Uint8Array, options: WarningOptions): { header: RawHeader; profile: InstrProfile }[] {
    const modules: { header: RawHeader; profile: InstrProfile }[] = [];
    let calls: FirstCall[] = [];
    let byteOffset = 0;
    do {
      const { module, rest } = readRawModule(file, byteOffset);
      const layout = this.layouts.layoutOf(module, () => this.learn(module));
      modules.push({ header: module.header, profile: profileOf(module, layout, rest, options) });
      calls = calls.concat(readFirstCalls(module, layout.functions));
      byteOffset = afterZeros(file, rest.position);
    } while (byteOffset < file.length);
    // The modules of a process share one clock, so a file gives one trace.
    if (calls.length > 0) modules[0].profile = { ...modules[0].profile, traces: [traceOf(calls)], traceStreamSize: 1 };
    return modules;
  }

  private learn(module: RawModule): RawLayout {
    const { header } = module;
    if (header.counterOnly) return learnLayout(module, correlatedRecords(header, this.names, this.correlate), []);
    const records = decodeRecords(module.records, header, {
      counters: module.countersDelta,
      bitmaps: module.bitmapDelta,
      relative: recordFormat(header.version, header.pointerSize).relativePointers,
    });
    nameRecords(records, module.names, this.names);
    const vtableNames = readNameBlobs(module.vtableNames).map((name) => new Uint8Array(name));
    return learnLayout(module, records, vtableNames);
  }
}

function profileOf(module: RawModule, layout: RawLayout, rest: Cursor, options: WarningOptions): InstrProfile {
  if (module.hasUniformCounters) options.onWarning?.(UNIFORMITY_DROPPED);
  const functions = {
    layout: layout.functions,
    counters: readCounters(module),
    bitmaps: module.bitmaps.data,
    values: readValuesIfWritten(module, layout, rest, options),
  };
  return {
    flags: module.header.flags,
    functions: withoutAbsurdCounts(functions, options),
    binaryIds: module.header.binaryIds,
    traces: [],
    traceStreamSize: 0,
    vtableNames: layout.vtableNames,
    targetNames: [],
    origin: layout.origin,
  };
}

function readValuesIfWritten(module: RawModule, layout: RawLayout, rest: Cursor, options: WarningOptions): ValueTable {
  if (layout.rowsWithSites.length === 0) return noValues(layout);
  const following = rest.data.subarray(afterZeros(rest.data, rest.position));
  if (following.length > 0 && !isRawProfile(following)) return readValues(rest, module, layout);
  options.onWarning?.({
    code: "no-value-data",
    message: "the counters are whole, but there are no value profiles",
    remedy: "Continuous mode (%c) writes none. Without it, the file was cut short where they begin.",
  });
  return noValues(layout);
}

function withoutAbsurdCounts(table: FunctionTable, options: WarningOptions): FunctionTable {
  const absurd = new Set(rowsWithAbsurdCounts(table));
  if (absurd.size === 0) return table;
  for (const row of absurd) {
    options.onWarning?.({
      code: "absurd-counter",
      message: "a counter is above 2^56, so its function is left out of that input",
      remedy: "The program may have written over its counters.",
      functionName: decodeText(table.layout.names[row]),
    });
  }
  const sane = rowsWhere(table.layout, (row) => !absurd.has(row));
  return new TableBuilder().copyRows(table, sane).finish();
}

function afterZeros(file: Uint8Array, byteOffset: number): number {
  let at = byteOffset;
  while (at < file.length && file[at] === 0) at++;
  return at;
}
