import { partitionPoint } from "@profkit/primitives";
import { ProbeType } from "./encoding.js";
import type { Functions, ProbedFunctions } from "./probed-functions.js";
import type { DecodedColumns } from "./record-decoder.js";
import type { Clusters } from "./row-layout.js";

/** One level of an inline context: a caller, and the index of its call that was inlined. */
export interface InlineFrame {
  readonly function: string;
  readonly guid: bigint;
  readonly index: number;
}

/** One probe. Names are mangled. */
export interface Probe {
  /** `undefined` if the symbol that the probe counts from is missing. */
  readonly address: bigint | undefined;
  readonly function: string;
  readonly guid: bigint;
  readonly index: number;
  readonly discriminator: number;
  readonly type: keyof typeof ProbeType;
  /** The inline context, outermost first. */
  readonly inlined: readonly InlineFrame[];
}

/** The inline trees as columns: a node for each function record, in preorder, so a parent precedes its inlinees. */
export interface InlineTreeColumns {
  readonly length: number;
  /** -1 for a top-level record. */
  readonly parent: Int32Array;
  /** The index of the parent's call that this node was inlined at. */
  readonly callIndex: Uint32Array;
  /** A row of `ProbeMap.functions`. */
  readonly function: Uint32Array;
}

/** Decoded probes as columns, sorted by address. It needs neither the file nor its bytes any more. */
export interface ProbeMap {
  readonly length: number;
  /** The rows from here to `length` have no address. */
  readonly addressedLength: number;
  readonly index: Uint32Array;
  readonly discriminator: Uint32Array;
  /** A {@link ProbeType}. */
  readonly type: Uint8Array;
  /** The node of `tree` that holds the probe. */
  readonly node: Uint32Array;
  readonly tree: InlineTreeColumns;
  readonly functions: ProbedFunctions;
  addressOf(row: number): bigint | undefined;
  /** The first row at or after an address. A range's rows run from that of its start to that of its end. */
  firstRowFrom(address: bigint): number;
  /** The row of the call probe at exactly that address, or -1. */
  callRowAt(address: bigint): number;
  /** A row as an object, with its inline context. */
  probe(row: number): Probe;
  /** The probes at `start` or, with `end`, from `start` up to but without `end`. */
  probesAt(start: bigint, end?: bigint): Probe[];
}

/** For each row with an address, how far that lies after `base`. It is exact up to 2^53 either way. */
export function probeDistances(map: ProbeMap, base: bigint): Float64Array {
  if (map instanceof AddressMap) return map.distancesFrom(base);
  return Float64Array.from({ length: map.addressedLength }, (_, row) => Number((map.addressOf(row) as bigint) - base));
}

const TYPE_NAMES = Object.keys(ProbeType) as (keyof typeof ProbeType)[];

export class AddressMap implements ProbeMap {
  readonly length: number;
  readonly addressedLength: number;
  readonly index: Uint32Array;
  readonly discriminator: Uint32Array;
  readonly type: Uint8Array;
  readonly node: Uint32Array;
  readonly tree: InlineTreeColumns;
  readonly functions: Functions;
  readonly #offset: Uint32Array;
  readonly #clusters: Clusters;
  // Rows are mostly asked for in order.
  #lastCluster = 0;

  constructor(decoded: DecodedColumns, clusters: Clusters, functions: Functions) {
    const { parent, callIndex } = decoded;
    this.length = decoded.index.length;
    this.addressedLength = clusters.firstRow[clusters.length];
    this.index = decoded.index;
    this.discriminator = decoded.discriminator;
    this.type = decoded.type;
    this.node = decoded.node;
    this.tree = { length: parent.length, parent, callIndex, function: decoded.function };
    this.functions = functions;
    this.#offset = decoded.offset;
    this.#clusters = clusters;
  }

  addressOf(row: number): bigint | undefined {
    if (this.index[row] === undefined) throw new RangeError(`no probe ${row}`);
    if (row >= this.addressedLength) return undefined;
    const { length, firstRow, start } = this.#clusters;
    if (row < firstRow[this.#lastCluster] || row >= firstRow[this.#lastCluster + 1]) {
      this.#lastCluster = partitionPoint(length, (i) => firstRow[i] <= row) - 1;
    }
    return start[this.#lastCluster] + BigInt(this.#offset[row]);
  }

  distancesFrom(base: bigint): Float64Array {
    const { length, firstRow, start } = this.#clusters;
    const distances = new Float64Array(this.#offset.subarray(0, this.addressedLength));
    for (let cluster = 0; cluster < length; cluster++) {
      const distance = Number(start[cluster] - base);
      for (let row = firstRow[cluster], end = firstRow[cluster + 1]; row < end; row++) distances[row] += distance;
    }
    return distances;
  }

  firstRowFrom(address: bigint): number {
    const { length, firstRow, start } = this.#clusters;
    const cluster = partitionPoint(length, (i) => start[i] <= address) - 1;
    if (cluster < 0) return 0;
    const offset = Number(address - start[cluster]);
    const first = firstRow[cluster];
    return first + partitionPoint(firstRow[cluster + 1] - first, (i) => this.#offset[first + i] < offset);
  }

  callRowAt(address: bigint): number {
    for (let row = this.firstRowFrom(address), end = this.firstRowFrom(address + 1n); row < end; row++) {
      if (this.type[row] !== ProbeType.Block) return row;
    }
    return -1;
  }

  probe(row: number): Probe {
    const address = this.addressOf(row);
    const { parent, callIndex } = this.tree;
    const inlined: InlineFrame[] = [];
    for (let node = this.node[row]; parent[node] >= 0; node = parent[node]) {
      inlined.push(this.#frame(parent[node], callIndex[node]));
    }
    return {
      address,
      ...this.#frame(this.node[row], this.index[row]),
      discriminator: this.discriminator[row],
      type: TYPE_NAMES[this.type[row]],
      inlined: inlined.reverse(),
    };
  }

  probesAt(start: bigint, end: bigint = start + 1n): Probe[] {
    const first = this.firstRowFrom(start);
    return Array.from({ length: this.firstRowFrom(end) - first }, (_, i) => this.probe(first + i));
  }

  #frame(node: number, index: number): InlineFrame {
    const row = this.tree.function[node];
    return { function: this.functions.name(row), guid: this.functions.guid[row], index };
  }
}
