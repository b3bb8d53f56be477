import { type FormatErrorDetails, U64Index } from "@profkit/primitives";
import { decodeNames } from "../names.js";

/** Decodes each distinct name of a text once. Inlinees repeat a few long names thousands of times. */
export class NamePool {
  readonly names: string[] = [];
  private readonly data: Uint8Array;
  private readonly view: DataView;
  /** From a name's length and hash to the first name that had them. */
  private readonly rows = new U64Index();
  private readonly starts: number[] = [];

  constructor(data: Uint8Array) {
    this.data = data;
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
  }

  nameAt(start: number, end: number, place: Pick<FormatErrorDetails, "line">): string {
    const row = this.rows.add(this.hashOf(start, end), end - start, this.names.length);
    if (row < this.names.length && this.areEqual(this.starts[row], start, end - start)) return this.names[row];
    const name = decodeNames(this.data.subarray(start, end), place);
    this.names.push(name);
    this.starts.push(start);
    return name;
  }

  private hashOf(start: number, end: number): number {
    let hash = 0;
    let at = start;
    for (; at + 4 <= end; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ this.view.getInt32(at, true), 0x9e3779b1);
    for (; at < end; at++) hash = Math.imul(hash ^ this.data[at], 0x9e3779b1);
    return hash;
  }

  private areEqual(first: number, second: number, byteLength: number): boolean {
    const { view, data } = this;
    let i = 0;
    while (i + 4 <= byteLength && view.getInt32(first + i, true) === view.getInt32(second + i, true)) i += 4;
    while (i < byteLength && data[first + i] === data[second + i]) i++;
    return i === byteLength;
  }
}
