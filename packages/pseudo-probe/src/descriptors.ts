import { nameHash } from "@profkit/llvm-support";
import { type ByteSource, decodeText, toByteSource } from "@profkit/primitives";
import { type DescriptorColumns, readDescriptorColumns } from "./descriptor-reader.js";
import { GuidTable } from "./guid-table.js";
import { nameAt } from "./name-store.js";

/** The functions that `.pseudo_probe_desc` describes: one row for each GUID, in the order of first appearance. */
export interface DescriptorTable {
  readonly length: number;
  /** The entries that the rows came from. Translation units repeat those of inline functions. */
  readonly entryCount: number;
  readonly guid: BigUint64Array;
  /** The control-flow checksum in the GUID's first entry. */
  readonly checksum: BigUint64Array;
  /** The section's bytes that the GUID's entries take. */
  readonly byteLength: Float64Array;
  /** By row: the checksums of repeated entries that differ from the first. */
  readonly otherChecksums: ReadonlyMap<number, ReadonlySet<bigint>>;
  /** The row of a GUID, or -1. */
  find(guid: bigint): number;
  /** The row of a mangled name, or -1. */
  findName(name: string | Uint8Array): number;
  name(row: number): string;
  /** A view of the name, not a copy. */
  nameBytes(row: number): Uint8Array;
}

/** Options of {@link readDescriptors}. */
export interface DescriptorOptions {
  /**
   * `own`, the default, copies each name once, so that the section can be released. `borrow` copies nothing and keeps
   * the whole section, which must not change.
   */
  readonly names?: "own" | "borrow";
  /** Keep only these functions. The whole section is still checked. */
  readonly guids?: Iterable<bigint>;
  /** Defaults to true. */
  readonly littleEndian?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Reads a `.pseudo_probe_desc` section. */
export function readDescriptors(section: Uint8Array | ByteSource, options: DescriptorOptions = {}): DescriptorTable {
  const wanted = options.guids && GuidTable.of(options.guids);
  return new Descriptors(readDescriptorColumns(toByteSource(section), options, wanted));
}

export class Descriptors implements DescriptorTable {
  readonly length: number;
  readonly entryCount: number;
  readonly repeatedBytes: number;
  readonly guid: BigUint64Array;
  readonly checksum: BigUint64Array;
  readonly byteLength: Float64Array;
  readonly otherChecksums: ReadonlyMap<number, ReadonlySet<bigint>>;
  readonly #columns: DescriptorColumns;
  #rows: GuidTable | undefined;

  constructor(columns: DescriptorColumns) {
    this.length = columns.guid.length;
    this.entryCount = columns.entryCount;
    this.repeatedBytes = columns.repeatedBytes;
    this.guid = columns.guid;
    this.checksum = columns.checksum;
    this.byteLength = columns.byteLength;
    this.otherChecksums = columns.otherChecksums;
    this.#columns = columns;
  }

  find(guid: bigint): number {
    this.#rows ??= GuidTable.of(this.guid);
    return this.#rows.find(guid);
  }

  findName(name: string | Uint8Array): number {
    return this.find(nameHash(name));
  }

  /** For each GUID of a table, its row here or -1. */
  rowsOf(guids: GuidTable): Int32Array {
    const rows = new Int32Array(guids.length).fill(-1);
    const found = guids.getAll(this.guid);
    for (let row = 0; row < found.length; row++) if (found[row] >= 0) rows[found[row]] = row;
    return rows;
  }

  name(row: number): string {
    return decodeText(this.nameBytes(row));
  }

  nameBytes(row: number): Uint8Array {
    const { slabs, namePlace, nameLength } = this.#columns;
    if (namePlace[row] === undefined) throw new RangeError(`no descriptor ${row}`);
    return nameAt(slabs, namePlace[row], nameLength[row]);
  }
}
