import { FormatError } from "@profkit/primitives";
import type { InstrProfile } from "../profile.js";
import type { TableKernel } from "../table-kernel.js";
import { RAW_VERSIONS } from "../versions.js";
import type { WarningOptions } from "../warnings.js";
import type { Correlator } from "./correlation.js";
import { FileCopy } from "./file-copy.js";
import { type FirstCall, readFirstCalls, traceOf } from "./first-calls.js";
import { type RawHeader, readRawModule, statedRawVersion } from "./header.js";
import { learnLayout, type RawContext, type RawLayout } from "./layout.js";
import { LayoutCache } from "./layout-cache.js";
import { NameTable } from "./name-table.js";
import { afterZeros, readRun } from "./run.js";

/** One module of a raw file. Its functions are a table in the kernel, which holds until the next file is read. */
export interface RawRun {
  readonly header: RawHeader;
  readonly facts: Omit<InstrProfile, "functions">;
  readonly table: number;
  /** What the table shares with other runs. It is absent if rows were left out. */
  readonly layout?: RawLayout;
}

/** Reads raw files, learning each binary's layout once. */
export class RawReader {
  readonly names: NameTable;
  private readonly kernel: TableKernel;
  private readonly layouts: LayoutCache;
  private readonly correlate: Correlator | undefined;
  private readonly fileCopy: number;
  private runArena: number;

  constructor(kernel: TableKernel, arena: number, correlate: Correlator | undefined) {
    this.kernel = kernel;
    this.correlate = correlate;
    this.names = new NameTable(kernel, arena);
    this.layouts = new LayoutCache(kernel);
    this.fileCopy = kernel.exports.newVector(arena);
    this.runArena = kernel.exports.newArena();
  }

  read(file: Uint8Array, options: WarningOptions): RawRun[] {
    const { kernel, names, correlate } = this;
    this.layouts.trim();
    kernel.exports.freeArena(this.runArena);
    this.runArena = kernel.exports.newArena();
    const context = { kernel, names, correlate, file: new FileCopy(kernel, this.fileCopy, file) };
    const runs: RawRun[] = [];
    const calls: FirstCall[][] = [];
    let byteOffset = 0;
    try {
      do {
        const found = readRawModule(file, byteOffset);
        const { header } = found.module;
        const layout = this.layouts.layoutOf(context, found.module);
        const { table, isWhole } = readRun(context, this.runArena, found, layout, options);
        runs.push({ header, facts: layout.facts, table, layout: isWhole ? layout : undefined });
        if (header.flags.temporal) {
          const lead = kernel.exports.leadOf(layout.address);
          calls.push(readFirstCalls(found.module, kernel.viewTable(layout.table).layout, lead));
        }
        byteOffset = afterZeros(file, found.rest.position);
      } while (byteOffset < file.length);
    } catch (error) {
      throw (isDamage(error) && otherVersionError(context, file, byteOffset)) || error;
    }
    return withTrace(runs, calls.flat());
  }
}

// The modules of a process share one clock, so a file gives one trace.
function withTrace(runs: RawRun[], calls: FirstCall[]): RawRun[] {
  if (calls.length === 0) return runs;
  return runs.with(0, { ...runs[0], facts: { ...runs[0].facts, traces: [traceOf(calls)], traceStreamSize: 1 } });
}

function isDamage(error: unknown): boolean {
  return error instanceof FormatError && ["malformed", "truncated", "limit"].includes(error.code);
}

// The compiler sets the version word, but the runtime lays out the header, and each object its own records.
function otherVersionError(context: RawContext, file: Uint8Array, byteOffset: number): FormatError | undefined {
  const stated = statedRawVersion(file, byteOffset);
  for (let version = RAW_VERSIONS.newest; stated !== undefined && version >= RAW_VERSIONS.oldest; version--) {
    if (version === stated || !readsAs(version, context, file, byteOffset)) continue;
    return new FormatError({
      code: "malformed",
      byteOffset,
      message: `the header says raw version ${stated}, but the data is laid out as version ${version}`,
      remedy: "The program's objects and its profile runtime come from different LLVM releases. Build it all with one.",
    });
  }
  return undefined;
}

function readsAs(version: number, context: RawContext, file: Uint8Array, byteOffset: number): boolean {
  const uncorrelated = { ...context, correlate: undefined };
  try {
    return context.kernel.withArena((arena) => {
      const found = readRawModule(file, byteOffset, version);
      const layout = learnLayout(uncorrelated, arena, found.module);
      readRun(uncorrelated, arena, found, layout, {});
      return layout.length > 0;
    });
  } catch (error) {
    if (error instanceof FormatError) return false;
    throw error;
  }
}
