import { U64Index } from "@profkit/primitives";
import {
  type ContextTable,
  type DataAccessProfile,
  EMPTY_STACK,
  type FrameSource,
  type FrameTable,
  type HeapProfile,
  type RecordTable,
} from "./heap-profile.js";
import { SiteList } from "./site-list.js";
import { FrameSources } from "./sources.js";
import { StackTree } from "./stack-tree.js";

const NO_RECORD = -1;
// Real chains are a few dozen frames long. The bound keeps a damaged file from costing quadratic time.
const MAX_INLINE_CHAIN = 1024;

/** Collects the tables of a profile, keeping each function, frame and stack once. */
export class ProfileBuilder {
  readonly stacks = new StackTree();
  /** The values are rows of the context table. */
  readonly allocSites = new SiteList();
  /** The values are stacks. */
  readonly callSites = new SiteList();

  private readonly functionRows = new U64Index();
  private readonly guidHalves: number[] = [];
  private readonly functionRecord: number[] = [];

  private readonly positionRows = new U64Index();
  private readonly frameRows = new U64Index();
  private readonly frameFunction: number[] = [];
  private readonly frameLineOffset: number[] = [];
  private readonly frameColumn: number[] = [];
  private readonly frameIsInline: number[] = [];
  private readonly frameSources = new FrameSources();

  private readonly recordFunction: number[] = [];
  private readonly callees = new Map<number, readonly bigint[]>();

  /** The builder's number for a function, from the halves of its GUID. */
  function(low: number, high: number): number {
    const count = this.functionRecord.length;
    const row = this.functionRows.add(low, high, count);
    if (row === count) {
      this.guidHalves.push(low, high);
      this.functionRecord.push(NO_RECORD);
    }
    return row;
  }

  functionWithGuid(guid: bigint): number {
    return this.function(Number(guid & 0xffff_ffffn), Number(guid >> 32n));
  }

  frame(owner: number, lineOffset: number, column: number, isInline: boolean, source?: FrameSource): number {
    const count = this.frameFunction.length;
    const position = this.positionRows.add(lineOffset, column, this.positionRows.size);
    const row = this.frameRows.add(2 * owner + Number(isInline), position, count);
    if (row === count) {
      this.frameFunction.push(owner);
      this.frameLineOffset.push(lineOffset);
      this.frameColumn.push(column);
      this.frameIsInline.push(Number(isInline));
    }
    this.frameSources.add(row, source);
    return row;
  }

  /** How many frames of a stack's innermost inline chain belong to the record's function. */
  timesInInlineChain(record: number, stack: number): number {
    let times = 0;
    for (let row = stack, left = MAX_INLINE_CHAIN; row !== EMPTY_STACK && left > 0; left--) {
      const frame = this.stacks.frame[row];
      if (this.frameFunction[frame] === this.recordFunction[record]) times++;
      row = this.frameIsInline[frame] ? this.stacks.caller[row] : EMPTY_STACK;
    }
    return times;
  }

  /** A function's record. Records keep the order of the first call for each. */
  record(owner: number): number {
    if (this.functionRecord[owner] === NO_RECORD) this.functionRecord[owner] = this.recordFunction.push(owner) - 1;
    return this.functionRecord[owner];
  }

  addCallees(callSite: number, guids: readonly bigint[]): void {
    if (guids.length > 0) this.callees.set(callSite, [...new Set([...(this.callees.get(callSite) ?? []), ...guids])]);
  }

  finish(contexts: ContextTable, dataAccess?: DataAccessProfile): HeapProfile {
    const stacks = this.stacks.table();
    return { frames: this.frameTable(), stacks, contexts, records: this.recordTable(), dataAccess };
  }

  private frameTable(): FrameTable {
    return {
      length: this.frameFunction.length,
      guid: this.guidsOf(this.frameFunction),
      lineOffset: new Uint32Array(this.frameLineOffset),
      column: new Uint32Array(this.frameColumn),
      isInline: new Uint8Array(this.frameIsInline),
      source: this.frameSources.list(),
    };
  }

  private recordTable(): RecordTable {
    const { length } = this.recordFunction;
    const allocSites = this.allocSites.groupByRecord(length);
    const callSites = this.callSites.groupByRecord(length);
    return {
      length,
      guid: this.guidsOf(this.recordFunction),
      allocSiteStart: allocSites.start,
      allocSiteContext: allocSites.values,
      callSiteStart: callSites.start,
      callSiteStack: callSites.values,
      calleeGuids: new Map(Array.from(this.callees, ([site, guids]) => [callSites.places[site], guids])),
    };
  }

  private guidsOf(functions: readonly number[]): BigUint64Array {
    const halves = new Uint32Array(2 * functions.length);
    for (let row = 0; row < functions.length; row++) {
      halves[2 * row] = this.guidHalves[2 * functions[row]];
      halves[2 * row + 1] = this.guidHalves[2 * functions[row] + 1];
    }
    return new BigUint64Array(halves.buffer);
  }
}
