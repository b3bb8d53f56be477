import type { Descriptors } from "./descriptors.js";
import type { GuidTable } from "./guid-table.js";

/** The distinct functions that some probe records mention, inlined or not. */
export interface ProbedFunctions {
  readonly length: number;
  readonly guid: BigUint64Array;
  /** The row of a GUID, or -1. */
  find(guid: bigint): number;
  /** The mangled name in the descriptor; failing that, the name of the symbol with that GUID, or the GUID in decimal. */
  name(row: number): string;
  /** The control-flow checksum, or `undefined` for a function with no descriptor. */
  checksum(row: number): bigint | undefined;
}

// Millions of names kept as strings would fill the JavaScript heap.
const MAX_RECENT_NAMES = 2 ** 16;

export class Functions implements ProbedFunctions {
  readonly length: number;
  readonly guid: BigUint64Array;
  readonly descriptors: Descriptors;
  /** By row: the row in `descriptors`, or -1. */
  readonly descriptor: Int32Array;
  readonly #guids: GuidTable;
  readonly #symbolNames = new Map<number, string>();
  readonly #recentNames = new Map<number, string>();

  constructor(guids: GuidTable, descriptors: Descriptors, symbolName: (guid: bigint) => string | undefined) {
    this.length = guids.length;
    this.guid = guids.guids;
    this.descriptors = descriptors;
    this.descriptor = descriptors.rowsOf(guids);
    this.#guids = guids;
    this.descriptor.forEach((descriptor, row) => {
      const name = descriptor < 0 ? symbolName(this.guid[row]) : undefined;
      if (name !== undefined) this.#symbolNames.set(row, name);
    });
  }

  find(guid: bigint): number {
    return this.#guids.find(guid);
  }

  name(row: number): string {
    let name = this.#recentNames.get(row);
    if (name === undefined) {
      if (this.guid[row] === undefined) throw new RangeError(`no function ${row}`);
      const descriptor = this.descriptor[row];
      name = descriptor < 0 ? (this.#symbolNames.get(row) ?? `${this.guid[row]}`) : this.descriptors.name(descriptor);
      if (this.#recentNames.size === MAX_RECENT_NAMES) this.#recentNames.clear();
      this.#recentNames.set(row, name);
    }
    return name;
  }

  checksum(row: number): bigint | undefined {
    return this.descriptors.checksum[this.descriptor[row]];
  }
}
