import { halvesOf, U64_MAX } from "@profkit/primitives";
import { addHistograms, checkSums, mergeColumn } from "./merge-blocks.js";
import { mergeDataAccess } from "./merge-data-access.js";
import type { ContextTable, DataAccessProfile, HeapProfile, RecordTable } from "./model/heap-profile.js";
import { ALL_FIELDS, type MemInfoField, mapColumns } from "./model/mem-info.js";
import { NONE, Occurrences } from "./model/occurrences.js";
import { ProfileBuilder } from "./model/profile-builder.js";

/** Options of {@link HeapMerger.add}. */
export interface HeapAddOptions {
  /** Multiplies the profile's counts and totals. From 1, the default, to 2^64 - 1. */
  readonly weight?: bigint | number;
}

/**
 * Adds up heap profiles. Contexts with equal frames are summed, so more runs of one workload give no larger a result;
 * where one input has several such contexts, they pair up in order. A field that some input lacks is left out.
 */
export class HeapMerger {
  private readonly totals = new Totals();
  // One input is its own sum, so it is only copied when a second comes.
  private only: HeapProfile | undefined;
  private isEmpty = true;

  /** Adds a profile whole, or throws a `FormatError` and adds no context or record. Its frames may stay, unused. */
  add(profile: HeapProfile, options: HeapAddOptions = {}): void {
    this.prepare(profile, options)();
  }

  /**
   * `add` in two steps, to keep in step with another merger: this one may throw, and the function that it returns adds
   * the profile and cannot. Call that, or drop it, before the next input.
   * @deprecated Use `add`. `createMerge` of @profkit/profiles keeps counters and heap data in step.
   */
  prepare(profile: HeapProfile, options: HeapAddOptions = {}): () => void {
    const weight = BigInt(options.weight ?? 1);
    if (weight < 1n || weight > U64_MAX) throw new RangeError("weight must be from 1 to 2^64 - 1");
    if (this.only) this.totals.prepare(this.only, 1n)();
    this.only = undefined;
    const addToTotals = this.isEmpty && weight === 1n ? undefined : this.totals.prepare(profile, weight);
    return (): void => {
      this.isEmpty = false;
      if (addToTotals) addToTotals();
      else this.only = profile;
    };
  }

  /** The sum so far. More inputs may be added afterwards. */
  finish(): HeapProfile {
    return this.only ?? this.totals.snapshot();
  }
}

class Totals {
  private readonly builder = new ProfileBuilder();
  private readonly contexts = new Occurrences();
  private readonly allocSites = new Occurrences();
  private readonly callSites = new Occurrences();
  private readonly contextStacks: number[] = [];
  private readonly columns = new Map(ALL_FIELDS.map((field) => [field, new BigUint64Array()]));
  private readonly histograms = new Map<number, BigUint64Array>();
  private dataAccess: DataAccessProfile | undefined;

  prepare(profile: HeapProfile, weight: bigint): () => void {
    const stacks = this.addStacks(profile);
    const { contexts } = profile;
    this.contexts.startRound();
    const rows = new Int32Array(contexts.stack).map((stack) => this.contexts.pair(stacks[stack], 0));
    for (const [field, totals] of this.columns) {
      const added = contexts.fields[field];
      if (added) checkSums(field, totals, rows, added, weight);
    }
    const dataAccess = profile.dataAccess && mergeDataAccess(this.dataAccess, profile.dataAccess, weight);
    return (): void => {
      this.dataAccess = dataAccess ?? this.dataAccess;
      if (contexts.length > 0) this.addContexts(contexts, stacks, rows, weight);
      this.addRecords(profile.records, stacks, rows);
    };
  }

  snapshot(): HeapProfile {
    const { length } = this.contextStacks;
    const column = (field: MemInfoField): BigUint64Array =>
      (this.columns.get(field) as BigUint64Array).slice(0, length);
    const fields = mapColumns([...this.columns.keys()], column);
    const contexts = {
      length,
      stack: new Uint32Array(this.contextStacks),
      fields,
      histograms: new Map(this.histograms),
    };
    return this.builder.finish(contexts, this.dataAccess);
  }

  /** Returns the row here of each of the input's stacks. */
  private addStacks({ frames, stacks }: HeapProfile): Uint32Array {
    const { builder } = this;
    const guids = halvesOf(frames.guid);
    const frameRows = frames.lineOffset.map((lineOffset, row) => {
      const owner = builder.function(guids[2 * row], guids[2 * row + 1]);
      return builder.frame(owner, lineOffset, frames.column[row], frames.isInline[row] === 1, frames.source[row]);
    });
    const rows = new Uint32Array(stacks.length);
    for (let row = 1; row < stacks.length; row++) {
      rows[row] = builder.stacks.extend(rows[stacks.caller[row]], frameRows[stacks.frame[row]]);
    }
    return rows;
  }

  /** Also fills in the `rows` that were `NONE`. */
  private addContexts(contexts: ContextTable, stacks: Uint32Array, rows: Int32Array, weight: bigint): void {
    const firstNewRow = this.contextStacks.length;
    for (let i = 0; i < rows.length; i++) {
      if (rows[i] !== NONE) continue;
      rows[i] = this.contexts.add(stacks[contexts.stack[i]], 0);
      this.contextStacks.push(stacks[contexts.stack[i]]);
    }
    for (const [field, totals] of this.columns) {
      const added = contexts.fields[field];
      if (added) {
        const column = withRoom(totals, this.contextStacks.length);
        mergeColumn(field, column, rows, added, weight, firstNewRow);
        this.columns.set(field, column);
      } else {
        this.columns.delete(field);
      }
    }
    for (const [i, cells] of contexts.histograms) {
      this.histograms.set(rows[i], addHistograms(this.histograms.get(rows[i]), cells, weight));
    }
  }

  private addRecords(records: RecordTable, stacks: Uint32Array, contexts: Int32Array): void {
    const { builder, allocSites, callSites } = this;
    const guids = halvesOf(records.guid);
    allocSites.startRound();
    callSites.startRound();
    for (let i = 0; i < records.length; i++) {
      const record = builder.record(builder.function(guids[2 * i], guids[2 * i + 1]));
      for (let site = records.allocSiteStart[i]; site < records.allocSiteStart[i + 1]; site++) {
        const context = contexts[records.allocSiteContext[site]];
        if (allocSites.pair(record, context) !== NONE) continue;
        allocSites.add(record, context);
        builder.allocSites.add(record, context);
      }
      for (let site = records.callSiteStart[i]; site < records.callSiteStart[i + 1]; site++) {
        const row = this.callSite(record, stacks[records.callSiteStack[site]]);
        const callees = records.calleeGuids.get(site);
        if (callees) builder.addCallees(row, callees);
      }
    }
  }

  private callSite(record: number, stack: number): number {
    const known = this.callSites.pair(record, stack);
    if (known !== NONE) return known;
    this.callSites.add(record, stack);
    return this.builder.callSites.add(record, stack);
  }
}

function withRoom(column: BigUint64Array<ArrayBuffer>, length: number): BigUint64Array<ArrayBuffer> {
  if (length <= column.length) return column;
  const larger = new BigUint64Array(Math.max(length, Math.ceil(1.5 * column.length)));
  larger.set(column);
  return larger;
}
