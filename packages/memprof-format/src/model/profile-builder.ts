import { FormatError, U64Index } from "@profkit/primitives";
import {
  type ContextTable,
  type DataAccessProfile,
  EMPTY_STACK,
  type FrameSource,
  type FrameTable,
  type HeapProfile,
  type RecordTable,
} from "./heap-profile.js";

/** The runtime keeps at most 255 addresses, each of which may stand for many inlined frames. */
export const MAX_STACK_DEPTH = 16_384;

const NO_RECORD = -1;

/** Collects the tables of a profile, keeping each function, frame and stack once. */
export class ProfileBuilder {
  private readonly functionRows = new U64Index();
  private readonly guidHalves: number[] = [];
  private readonly functionRecord: number[] = [];

  private readonly positionRows = new U64Index();
  private readonly frameRows = new U64Index();
  private readonly frameFunction: number[] = [];
  private readonly frameLineOffset: number[] = [];
  private readonly frameColumn: number[] = [];
  private readonly frameIsInline: number[] = [];
  private readonly frameSource: (FrameSource | undefined)[] = [];

  private readonly stackRows = new U64Index();
  private readonly stackFrame = [0];
  private readonly stackCaller = [EMPTY_STACK];
  private readonly stackDepth = [0];

  private readonly recordFunction: number[] = [];
  private readonly allocSiteRecord: number[] = [];
  private readonly allocSiteContext: number[] = [];
  private readonly callSiteRecord: number[] = [];
  private readonly callSiteStack: number[] = [];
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
      this.frameSource.push(source);
    } else if (source && this.frameSource[row]?.file === undefined) {
      this.frameSource[row] = source;
    }
    return row;
  }

  /** The stack in which `caller` calls into `frame`. */
  stack(frame: number, caller: number): number {
    const count = this.stackFrame.length;
    const row = this.stackRows.add(frame, caller, count);
    if (row === count) {
      if (this.stackDepth[caller] === MAX_STACK_DEPTH) throw stackTooDeep();
      this.stackFrame.push(frame);
      this.stackCaller.push(caller);
      this.stackDepth.push(this.stackDepth[caller] + 1);
    }
    return row;
  }

  /** The stack of these frames, innermost first, on top of `caller`. */
  stackOf(frames: readonly number[], caller: number = EMPTY_STACK): number {
    let stack = caller;
    for (let i = frames.length - 1; i >= 0; i--) stack = this.stack(frames[i], stack);
    return stack;
  }

  get stackCount(): number {
    return this.stackFrame.length;
  }

  depthOf(stack: number): number {
    return this.stackDepth[stack];
  }

  functionOf(frame: number): number {
    return this.frameFunction[frame];
  }

  /** How many frames of a stack's innermost inline chain belong to the record's function. */
  timesInInlineChain(record: number, stack: number): number {
    let times = 0;
    for (let row = stack; row !== EMPTY_STACK; row = this.stackCaller[row]) {
      const frame = this.stackFrame[row];
      if (this.frameFunction[frame] === this.recordFunction[record]) times++;
      if (!this.frameIsInline[frame]) break;
    }
    return times;
  }

  /** A function's record. Records keep the order of the first call for each. */
  record(owner: number): number {
    if (this.functionRecord[owner] === NO_RECORD) this.functionRecord[owner] = this.recordFunction.push(owner) - 1;
    return this.functionRecord[owner];
  }

  addAllocSite(record: number, context: number): void {
    this.allocSiteRecord.push(record);
    this.allocSiteContext.push(context);
  }

  /** Call sites are numbered from 0 as they are added. */
  addCallSite(record: number, stack: number): number {
    this.callSiteRecord.push(record);
    return this.callSiteStack.push(stack) - 1;
  }

  addCallees(callSite: number, guids: readonly bigint[]): void {
    if (guids.length > 0) this.callees.set(callSite, [...new Set([...(this.callees.get(callSite) ?? []), ...guids])]);
  }

  finish(contexts: ContextTable, dataAccess?: DataAccessProfile): HeapProfile {
    const stacks = {
      length: this.stackFrame.length,
      frame: new Uint32Array(this.stackFrame),
      caller: new Uint32Array(this.stackCaller),
      depth: new Uint32Array(this.stackDepth),
    };
    return { frames: this.frameTable(), stacks, contexts, records: this.recordTable(), dataAccess };
  }

  private frameTable(): FrameTable {
    return {
      length: this.frameFunction.length,
      guid: this.guidsOf(this.frameFunction),
      lineOffset: new Uint32Array(this.frameLineOffset),
      column: new Uint32Array(this.frameColumn),
      isInline: new Uint8Array(this.frameIsInline),
      source: this.frameSource.slice(),
    };
  }

  private recordTable(): RecordTable {
    const { length } = this.recordFunction;
    const allocSites = groupByRecord(length, this.allocSiteRecord, this.allocSiteContext);
    const callSites = groupByRecord(length, this.callSiteRecord, this.callSiteStack);
    return {
      length,
      guid: this.guidsOf(this.recordFunction),
      allocSiteStart: allocSites.start,
      allocSiteContext: allocSites.items,
      callSiteStart: callSites.start,
      callSiteStack: callSites.items,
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

export function stackTooDeep(byteOffset?: number): FormatError {
  return new FormatError({ code: "limit", byteOffset, message: "a call stack has more than 16,384 frames, the limit" });
}

// A stable counting sort.
function groupByRecord(
  recordCount: number,
  records: readonly number[],
  values: readonly number[],
): Record<"start" | "items" | "places", Uint32Array> {
  const start = new Uint32Array(recordCount + 1);
  for (let i = 0; i < records.length; i++) start[records[i] + 1]++;
  for (let record = 0; record < recordCount; record++) start[record + 1] += start[record];
  const free = start.slice();
  const items = new Uint32Array(records.length);
  const places = new Uint32Array(records.length);
  for (let i = 0; i < records.length; i++) {
    places[i] = free[records[i]]++;
    items[places[i]] = values[i];
  }
  return { start, items, places };
}
