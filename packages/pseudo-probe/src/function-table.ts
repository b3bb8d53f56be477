import type { Descriptors } from "./descriptors.js";
import type { GuidTable } from "./guid-table.js";

/** The distinct functions that some probe records mention, inlined or not. */
export interface FunctionTable {
  readonly length: number;
  readonly guid: BigUint64Array;
  /** The row of a GUID, or -1. */
  find(guid: bigint): number;
  /** The mangled name in the descriptor; failing that, the name of the symbol with that GUID, or the GUID in decimal. */
  name(row: number): string;
  /** The control-flow checksum, or `undefined` for a function with no descriptor. */
  checksum(row: number): bigint | undefined;
}

export class Functions implements FunctionTable {
  readonly length: number;
  readonly guid: BigUint64Array;
  readonly descriptors: Descriptors;
  /** By row: the row in `descriptors`, or -1. */
  readonly descriptor: Int32Array;
  readonly #guids: GuidTable;
  // Those from symbols, and those from descriptors that have been asked for.
  readonly #names = new Map<number, string>();

  constructor(guids: GuidTable, descriptors: Descriptors, symbolName: (guid: bigint) => string | undefined) {
    this.length = guids.length;
    this.guid = guids.guids;
    this.descriptors = descriptors;
    this.descriptor = descriptors.rowsOf(guids);
    this.#guids = guids;
    this.descriptor.forEach((descriptor, row) => {
      const name = descriptor < 0 ? symbolName(this.guid[row]) : undefined;
      if (name !== undefined) this.#names.set(row, name);
    });
  }

  find(guid: bigint): number {
    return this.#guids.find(guid);
  }

  name(row: number): string {
    let name = this.#names.get(row);
    if (name === undefined) {
      if (this.guid[row] === undefined) throw new RangeError(`no function ${row}`);
      name = this.descriptor[row] < 0 ? `${this.guid[row]}` : this.descriptors.name(this.descriptor[row]);
      this.#names.set(row, name);
    }
    return name;
  }

  checksum(row: number): bigint | undefined {
    return this.descriptors.checksum[this.descriptor[row]];
  }
}
