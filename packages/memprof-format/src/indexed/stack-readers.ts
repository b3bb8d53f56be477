import { HashTableReader } from "@profkit/llvm-support";
import { Cursor, FormatError } from "@profkit/primitives";
import { EMPTY_STACK } from "../model/heap-profile.js";
import type { ProfileBuilder } from "../model/profile-builder.js";
import { stackTooDeep } from "../model/stack-tree.js";
import { FRAME_BYTES, MAX_STACK_DEPTH } from "../protocol.js";
import type { SectionLayout, SectionPart } from "./versions.js";

/** Reads a site's reference to its stack, and returns the stack's row. Only what is referred to is decoded. */
export type StackReader = (cursor: Cursor) => number;

export type Extent = "all" | "one";

/** Where the parts of a section are. */
export interface SectionMap {
  readonly file: Uint8Array;
  readonly layout: SectionLayout;
  readonly offsets: Readonly<Record<SectionPart, number>>;
  readonly schemaEnd: number;
}

/** With `extent` "all", tables are read once and whole. With "one", only the buckets that are needed. */
export function createStackReader(section: SectionMap, builder: ProfileBuilder, extent: Extent): StackReader {
  if (section.layout.stacks === "radix") {
    const radix = new RadixReader(section, builder);
    return (cursor: Cursor): number => radix.stackAt(cursor.u32());
  }
  const frameTable = new HashTableReader(section.file, section.offsets.frameBuckets);
  const readFrameId = idReader(frameTable, extent, "frame", (data) => readFrame(data, builder));

  function readFrameIds(cursor: Cursor, count: number): number {
    cursor.need(count * 8, "a call stack");
    return builder.stacks.stackOf(Array.from({ length: count }, () => readFrameId(cursor)));
  }

  if (section.layout.stacks === "listed") {
    return (cursor: Cursor): number => readFrameIds(cursor, cursor.u64AsNumber("the depth of a call stack"));
  }
  const stackTable = new HashTableReader(section.file, section.offsets.stackBuckets, { fixedKeyLength: 8 });
  return idReader(stackTable, extent, "call stack", (data) => readFrameIds(data, Math.ceil(data.remaining / 8)));
}

function idReader(
  table: HashTableReader,
  extent: Extent,
  noun: string,
  decode: (data: Cursor) => number,
): (cursor: Cursor) => number {
  const rows = new Map<bigint, number>();
  const items = extent === "all" ? new Map(Array.from(table.items(), (item) => [item.hash, item])) : undefined;
  return (cursor: Cursor): number => {
    const id = cursor.u64();
    let row = rows.get(id);
    if (row === undefined) {
      const item = items ? items.get(id) : table.find(id)[0];
      if (!item) throw cursor.error("malformed", `${noun} 0x${id.toString(16)} is not in its table`);
      row = decode(item.data);
      rows.set(id, row);
    }
    return row;
  };
}

function readFrame(cursor: Cursor, builder: ProfileBuilder): number {
  return builder.frame(builder.function(cursor.u32(), cursor.u32()), cursor.u32(), cursor.u32(), cursor.u8() !== 0);
}

/** The array holds a depth and then frames, innermost first. An element -d stands for the one d places on. */
class RadixReader {
  private readonly builder: ProfileBuilder;
  private readonly frames: Cursor;
  private readonly elements: Cursor;
  private readonly length: number;
  /** By index in the frame array: the frame's row plus 1, once it has been read. */
  private readonly frameRows: Uint32Array;
  /** By element: the stack that was last found to start there. */
  private readonly stackRows: Uint32Array;

  constructor({ file, offsets, schemaEnd }: SectionMap, builder: ProfileBuilder) {
    const cursor = new Cursor(file).seek(schemaEnd);
    if (offsets.radixArray < schemaEnd || offsets.recordPayload < offsets.radixArray) {
      throw cursor.error("malformed", "the parts of the heap profile are out of order");
    }
    this.builder = builder;
    this.frames = cursor.child(offsets.radixArray - schemaEnd, "the frames");
    this.elements = cursor.child(offsets.recordPayload - offsets.radixArray, "the call stacks");
    this.length = Math.floor(this.elements.remaining / 4);
    this.frameRows = new Uint32Array(Math.floor(this.frames.remaining / FRAME_BYTES));
    this.stackRows = new Uint32Array(this.length);
  }

  stackAt(start: number): number {
    const { stackRows } = this;
    const { stacks } = this.builder;
    const depth = this.element(start) >>> 0;
    if (depth > MAX_STACK_DEPTH) throw stackTooDeep(this.byteOffset(start));
    const unread: number[] = [];
    let stack = EMPTY_STACK;
    for (let at = start + 1; unread.length < depth; at++) {
      at -= Math.min(this.element(at), 0);
      if (this.element(at) < 0) throw this.malformed(at, "a jump in the call stack array lands on a jump");
      if (stacks.depth[stackRows[at]] === depth - unread.length) {
        stack = stackRows[at];
        break;
      }
      unread.push(at);
    }
    for (const at of unread.reverse()) {
      stack = stacks.extend(stack, this.frameAt(at));
      stackRows[at] = stack;
    }
    // Stacks share outer frames only, so each element adds at most one row to the tree.
    if (stacks.length > this.length + 1) throw this.malformed(start, "call stacks overlap in their array");
    return stack;
  }

  private frameAt(at: number): number {
    const index = this.element(at);
    const { frameRows } = this;
    if (index >= frameRows.length) throw this.malformed(at, `a call stack uses frame ${index} of ${frameRows.length}`);
    frameRows[index] ||= readFrame(this.frames.seek(index * FRAME_BYTES), this.builder) + 1;
    return frameRows[index] - 1;
  }

  private element(at: number): number {
    if (at < this.length) return this.elements.view.getInt32(4 * at, true);
    throw this.malformed(this.length, `a call stack reaches element ${at} of an array of ${this.length}`);
  }

  private byteOffset(at: number): number {
    return this.elements.baseOffset + 4 * at;
  }

  private malformed(at: number, message: string): FormatError {
    return new FormatError({ code: "malformed", byteOffset: this.byteOffset(at), message });
  }
}
