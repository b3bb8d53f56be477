import type { AnnotatedVariables } from "@profkit/dwarf";
import type { CorrelatedColumns, CorrelatedFunction } from "@profkit/instrprof-format";
import { type AnyObjectFile, decodeText } from "@profkit/primitives";
import { counterSectionOf, type Span, spanOf } from "./profile-sections.js";
import type { CorrelationWarning, OnWarning } from "./warnings.js";

/** The annotations of a `__profc_*` (counters) or `__profbm_*` (MC/DC bitmap) variable. */
export const KEYS: readonly string[] = ["Function Name", "CFG Hash", "Num Counters", "Num BitmapBits"];
export const NAME = 0;
const [HASH, COUNTER_COUNT, BITMAP_BITS] = [1, 2, 3];

// The cells of a row of `AnnotatedVariables`, and the bits of its keys.
const [SUBPROGRAM, PRESENT, VALUES] = [2, 3, 4];
const AS_STRING = 16;
const COMPLETE = (1 << (AS_STRING + NAME)) | (1 << HASH) | (1 << COUNTER_COUNT);
const IS_BITMAP = ((1 << AS_STRING) | 1) << BITMAP_BITS;

const HALF = 2 ** 32;
const TOP = HALF - 1;
const NOWHERE = -1;

interface Section {
  readonly low: number;
  readonly high: number;
  readonly byteLength: number;
}

/** The offset of the entry of a variable's function. */
export function subprogramOf({ cells, rowCells, unitOffset }: AnnotatedVariables, row: number): number {
  return unitOffset + cells[row * rowCells + SUBPROGRAM];
}

/** Turns variables' addresses into offsets within the counter and bitmap sections, and collects the functions. */
export class FunctionPlacer {
  private readonly counters: Section;
  private readonly bitmaps: Section;
  private readonly highOfTombstones: number;
  private readonly onWarning: OnWarning | undefined;
  /** A bit for each byte of the counters, set where a function's start. Absent if repeats are kept. */
  private readonly taken: Uint8Array | undefined;
  private readonly hashHalves: number[] = [];
  private readonly counterOffsets: number[] = [];
  private readonly counterCounts: number[] = [];
  /** By function, for the few that have one. */
  private readonly placedBitmaps = new Map<number, { offset: number; byteLength: number }>();

  /** Each object that defines an inline function describes it, and the linker points them all at one set of counters. */
  constructor(object: AnyObjectFile, onWarning: OnWarning | undefined, { withRepeats }: { withRepeats: boolean }) {
    this.counters = sectionOf(counterSectionOf(object));
    this.bitmaps = sectionOf(spanOf(object, "bitmaps"));
    this.highOfTombstones = object.pointerSize === 8 ? TOP : 0;
    this.onWarning = onWarning;
    this.taken = withRepeats ? undefined : new Uint8Array(Math.ceil(this.counters.byteLength / 8));
  }

  get length(): number {
    return this.counterOffsets.length;
  }

  /** Adds a unit's functions, and returns the row of each one's variable. */
  placeUnit(variables: AnnotatedVariables): number[] {
    const { cells, rowCells } = variables;
    const bitmapRows = new Map<number, number>();
    for (let at = 0; at < cells.length; at += rowCells) {
      if (cells[at + PRESENT] & IS_BITMAP) bitmapRows.set(cells[at + SUBPROGRAM], at / rowCells);
    }
    const rows: number[] = [];
    for (let row = 0; row < variables.length; row++) {
      if (!this.place(variables, row)) continue;
      rows.push(row);
      if (bitmapRows.size > 0) this.placeBitmap(variables, bitmapRows.get(cells[row * rowCells + SUBPROGRAM]));
    }
    return rows;
  }

  functionAt(index: number): Omit<CorrelatedFunction, "name"> {
    const bitmap = this.placedBitmaps.get(index);
    return {
      hash: (BigInt(this.hashHalves[2 * index + 1] >>> 0) << 32n) | BigInt(this.hashHalves[2 * index] >>> 0),
      counterOffset: this.counterOffsets[index],
      counterCount: this.counterCounts[index],
      bitmapOffset: bitmap?.offset ?? 0,
      bitmapByteLength: bitmap?.byteLength ?? 0,
    };
  }

  columns(): Omit<CorrelatedColumns, "nameBytes" | "nameSpans"> {
    const [bitmapOffsets, bitmapByteLengths] = [new Uint32Array(this.length), new Uint32Array(this.length)];
    for (const [index, { offset, byteLength }] of this.placedBitmaps) {
      bitmapOffsets[index] = offset;
      bitmapByteLengths[index] = byteLength;
    }
    return {
      hashes: new BigUint64Array(new Int32Array(this.hashHalves).buffer),
      counterOffsets: new Uint32Array(this.counterOffsets),
      counterCounts: new Uint32Array(this.counterCounts),
      bitmapOffsets,
      bitmapByteLengths,
    };
  }

  private place(variables: AnnotatedVariables, row: number): boolean {
    const { cells } = variables;
    const { taken } = this;
    const at = row * variables.rowCells;
    const offset = cells[at + PRESENT] & IS_BITMAP ? NOWHERE : this.offsetIn(this.counters, variables, row);
    if (offset === NOWHERE) return false;
    if ((cells[at + PRESENT] & COMPLETE) !== COMPLETE) {
      this.warn("incomplete-function", "a function's name, hash or number of counters is absent", variables, row);
      return false;
    }
    if (taken) {
      if (taken[offset >>> 3] & (1 << (offset & 7))) return false;
      taken[offset >>> 3] |= 1 << (offset & 7);
    }
    const count = at + VALUES + 2 * COUNTER_COUNT;
    this.hashHalves.push(cells[at + VALUES + 2 * HASH] | 0, cells[at + VALUES + 2 * HASH + 1] | 0);
    this.counterOffsets.push(offset);
    this.counterCounts.push(cells[count + 1] === 0 ? cells[count] : TOP);
    return true;
  }

  /** Gives the last function a bitmap. */
  private placeBitmap(variables: AnnotatedVariables, row: number | undefined): void {
    const offset = row === undefined ? NOWHERE : this.offsetIn(this.bitmaps, variables, row);
    if (row === undefined || offset === NOWHERE) return;
    const cells = variables.cells.subarray(row * variables.rowCells);
    const [low, high] = cells.subarray(VALUES + 2 * BITMAP_BITS);
    const bits = cells[PRESENT] & (1 << BITMAP_BITS) ? high * HALF + low : 0;
    this.placedBitmaps.set(this.length - 1, { offset, byteLength: Math.min(Math.ceil(bits / 8), TOP) });
  }

  private offsetIn(section: Section, variables: AnnotatedVariables, row: number): number {
    const low = variables.cells[row * variables.rowCells];
    const high = variables.cells[row * variables.rowCells + 1];
    // What the linker dropped has no address, the address 0, or one of the two highest.
    if ((low === 0 && high === 0) || (low >= TOP - 1 && high === this.highOfTombstones)) return NOWHERE;
    const offset = high === section.high ? low - section.low : (high - section.high) * HALF + (low - section.low);
    if (offset >= 0 && offset < section.byteLength) return offset;
    this.warn("address-out-of-range", "a function's counters or bitmap lie outside their section", variables, row);
    return NOWHERE;
  }

  private warn(code: CorrelationWarning["code"], fault: string, variables: AnnotatedVariables, row: number): void {
    const name = variables.string(row, NAME);
    this.onWarning?.({ code, message: `${fault}; left out`, functionName: name ? decodeText(name) : "(no name)" });
  }
}

// No profile has 4 GiB of counters.
function sectionOf({ address, byteLength }: Span = { address: 0n, byteLength: 0 }): Section {
  return { low: Number(address % BigInt(HALF)), high: Number(address >> 32n), byteLength: Math.min(byteLength, TOP) };
}
