import { nameHash } from "@profkit/llvm-support";
import { type ByteSource, type Cursor, decodeText, FormatError, halvesOf, toByteSource } from "@profkit/primitives";
import { resized } from "./columns.js";
import { DESCRIPTOR_SECTION } from "./encoding.js";
import { GuidTable } from "./guid-table.js";
import { SectionWindow } from "./section-window.js";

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

const MAX_NAME_BYTES = 2 ** 32;

/** Reads a `.pseudo_probe_desc` section. */
export function readDescriptors(section: Uint8Array | ByteSource, options: DescriptorOptions = {}): DescriptorTable {
  return new Descriptors(toByteSource(section), options, options.guids && GuidTable.of(options.guids));
}

export class Descriptors implements DescriptorTable {
  entryCount = 0;
  /** The bytes of entries whose GUID an earlier one had. */
  repeatedBytes = 0;
  checksum = new BigUint64Array(0);
  byteLength = new Float64Array(0);
  readonly otherChecksums = new Map<number, Set<bigint>>();
  readonly #guids: GuidTable;
  readonly #names: Uint8Array;
  #checksumHalves = halvesOf(this.checksum);
  #nameOffset = new Float64Array(0);
  #nameLength = new Uint32Array(0);

  constructor(source: ByteSource, options: Omit<DescriptorOptions, "guids">, wanted?: GuidTable) {
    this.#guids = new GuidTable(wanted?.length);
    const borrowed = options.names === "borrow" ? source.read(0, source.byteLength) : undefined;
    const window = new SectionWindow(
      toByteSource(borrowed ?? source),
      DESCRIPTOR_SECTION,
      options.littleEndian ?? true,
    );
    window.forEachRecord((cursor) => this.#readEntry(cursor, wanted), options.onProgress);
    this.#reserve(this.length);
    this.#names = borrowed ?? this.#copyNames(window);
  }

  get length(): number {
    return this.#guids.length;
  }

  get guid(): BigUint64Array {
    return this.#guids.guids;
  }

  find(guid: bigint): number {
    return this.#guids.find(guid);
  }

  findName(name: string | Uint8Array): number {
    return this.find(nameHash(name));
  }

  /** For each GUID of a column, its row here or -1. */
  rowsOf(guids: BigUint64Array): Int32Array {
    const halves = halvesOf(guids);
    return new Int32Array(guids.length).map((_, i) => this.#guids.get(halves[2 * i], halves[2 * i + 1]));
  }

  name(row: number): string {
    return decodeText(this.nameBytes(row));
  }

  nameBytes(row: number): Uint8Array {
    const start = this.#nameOffset[row];
    if (start === undefined) throw new RangeError(`no descriptor ${row}`);
    return this.#names.subarray(start, start + this.#nameLength[row]);
  }

  #readEntry(cursor: Cursor, wanted: GuidTable | undefined): void {
    const { view, littleEndian, position: start } = cursor;
    cursor.skip(16, "a GUID and a checksum");
    const nameLength = cursor.uleb();
    cursor.skip(nameLength, "a function's name");
    const [low, high] = littleEndian ? [start, start + 4] : [start + 4, start];
    const guidLow = view.getInt32(low, littleEndian);
    const guidHigh = view.getInt32(high, littleEndian);
    if (wanted && wanted.get(guidLow, guidHigh) < 0) return;

    const checksumLow = view.getUint32(low + 8, littleEndian);
    const checksumHigh = view.getUint32(high + 8, littleEndian);
    const newRow = this.length;
    const row = this.#guids.add(guidLow, guidHigh);
    if (row === newRow) {
      if (row === this.checksum.length) this.#reserve(2 * row + 64);
      this.#checksumHalves[2 * row] = checksumLow;
      this.#checksumHalves[2 * row + 1] = checksumHigh;
      this.#nameOffset[row] = cursor.fileOffset - nameLength;
      this.#nameLength[row] = nameLength;
    } else if (this.#checksumHalves[2 * row] !== checksumLow || this.#checksumHalves[2 * row + 1] !== checksumHigh) {
      const others = this.otherChecksums.get(row) ?? new Set();
      this.otherChecksums.set(row, others.add(view.getBigUint64(start + 8, littleEndian)));
    }
    this.byteLength[row] += cursor.position - start;
    if (row !== newRow) this.repeatedBytes += cursor.position - start;
    this.entryCount++;
  }

  #reserve(rows: number): void {
    this.checksum = resized(this.checksum, rows);
    this.#checksumHalves = halvesOf(this.checksum);
    this.byteLength = resized(this.byteLength, rows);
    this.#nameOffset = resized(this.#nameOffset, rows);
    this.#nameLength = resized(this.#nameLength, rows);
  }

  #copyNames(window: SectionWindow): Uint8Array {
    const total = this.#nameLength.reduce((sum, length) => sum + length, 0);
    if (total > MAX_NAME_BYTES) {
      const message = `the distinct names take ${total} bytes; the limit is 4 GiB`;
      throw new FormatError({ code: "limit", section: DESCRIPTOR_SECTION, message });
    }
    const names = new Uint8Array(total);
    for (let row = 0, at = 0; row < this.length; at += this.#nameLength[row++]) {
      names.set(window.at(this.#nameOffset[row], this.#nameLength[row]).bytes(this.#nameLength[row]), at);
      this.#nameOffset[row] = at;
    }
    return names;
  }
}
