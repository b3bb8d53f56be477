import type { AnnotatedVariables } from "@profkit/dwarf";
import type { CorrelatedColumns, CorrelatedFunction } from "@profkit/instrprof-format";
import { type AnyObjectFile, decodeText } from "@profkit/primitives";
import { createKernel } from "./kernels/placer.wasm.js";
import {
  BITMAP_BITS,
  BITMAP_ROWS,
  BITMAPS,
  COUNTER_COUNTS,
  COUNTER_OFFSETS,
  COUNTERS,
  HASHES,
  INCOMPLETE,
  NAME,
  NOWHERE,
  OUT_OF_RANGE,
  PLACED_ROWS,
  PRESENT,
  SUBPROGRAM,
  VALUES,
} from "./placement.js";
import { counterSectionOf, type Span, spanOf } from "./profile-sections.js";
import type { CorrelationWarning, OnWarning } from "./warnings.js";

/** The annotations of a `__profc_*` (counters) or `__profbm_*` (MC/DC bitmap) variable, in the order of placement.ts. */
export const KEYS: readonly string[] = ["Function Name", "CFG Hash", "Num Counters", "Num BitmapBits"];

const FAULTS: Readonly<Record<number, [code: CorrelationWarning["code"], message: string]>> = {
  [INCOMPLETE]: ["incomplete-function", "a function's name, hash or number of counters is absent; left out"],
  [OUT_OF_RANGE]: ["address-out-of-range", "a function's counters or bitmap lie outside their section; left out"],
};

const MAX_U32 = 2 ** 32 - 1;

/** The offset of the entry of a variable's function. */
export function subprogramOf({ cells, rowCells, unitOffset }: AnnotatedVariables, row: number): number {
  return unitOffset + cells[row * rowCells + SUBPROGRAM];
}

/** Turns variables' addresses into offsets within the counter and bitmap sections, and collects the functions. */
export class FunctionPlacer {
  private readonly kernel = createKernel({ functions: { warn: this.warn.bind(this) } });
  private readonly onWarning: OnWarning | undefined;
  /** By function, for the few that have one. */
  private readonly placedBitmaps = new Map<number, { offset: number; byteLength: number }>();
  private unit: AnnotatedVariables | undefined;

  /** Each object that defines an inline function describes it, and the linker points them all at one set of counters. */
  constructor(object: AnyObjectFile, onWarning: OnWarning | undefined, { withRepeats }: { withRepeats: boolean }) {
    this.onWarning = onWarning;
    this.setSection(COUNTERS, counterSectionOf(object));
    this.setSection(BITMAPS, spanOf(object, "bitmaps"));
    this.kernel.exports.begin(object.pointerSize, withRepeats);
  }

  get length(): number {
    return this.kernel.exports.listCells(COUNTER_OFFSETS);
  }

  /** Adds a unit's functions, and returns the row of each one's variable. */
  placeUnit(variables: AnnotatedVariables): Uint32Array {
    const { kernel } = this;
    const { cells } = variables;
    this.unit = variables;
    kernel.view(Uint32Array, kernel.exports.beginUnit(cells.byteLength), cells.length).set(cells);
    kernel.exports.placeUnit(variables.length, variables.rowCells);
    const rows = this.list(PLACED_ROWS).slice();
    if (kernel.exports.listCells(BITMAP_ROWS) > 0) this.placeBitmaps(variables, rows);
    return rows;
  }

  functionAt(index: number): Omit<CorrelatedFunction, "name"> {
    const bitmap = this.placedBitmaps.get(index);
    return {
      hash: this.kernel.view(BigUint64Array, this.kernel.exports.listStart(HASHES), this.length)[index],
      counterOffset: this.list(COUNTER_OFFSETS)[index],
      counterCount: this.list(COUNTER_COUNTS)[index],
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
      hashes: new BigUint64Array(this.list(HASHES).slice().buffer),
      counterOffsets: this.list(COUNTER_OFFSETS).slice(),
      counterCounts: this.list(COUNTER_COUNTS).slice(),
      bitmapOffsets,
      bitmapByteLengths,
    };
  }

  // No profile has 4 GiB of counters.
  private setSection(section: number, { address, byteLength }: Span = { address: 0n, byteLength: 0 }): void {
    this.kernel.exports.setSection(section, address, Math.min(byteLength, MAX_U32));
  }

  private placeBitmaps(variables: AnnotatedVariables, rows: Uint32Array): void {
    const bitmapRows = new Map(Array.from(this.list(BITMAP_ROWS), (row) => [subprogramOf(variables, row), row]));
    const first = this.length - rows.length;
    for (const [index, counterRow] of rows.entries()) {
      const row = bitmapRows.get(subprogramOf(variables, counterRow));
      const offset = row === undefined ? NOWHERE : this.kernel.exports.offsetIn(BITMAPS, row);
      if (row === undefined || offset === NOWHERE) continue;
      const cells = variables.cells.subarray(row * variables.rowCells);
      const [low, high] = cells.subarray(VALUES + 2 * BITMAP_BITS);
      const bits = cells[PRESENT] & (1 << BITMAP_BITS) ? high * 2 ** 32 + low : 0;
      this.placedBitmaps.set(first + index, { offset, byteLength: Math.min(Math.ceil(bits / 8), MAX_U32) });
    }
  }

  private list(list: number): Uint32Array<ArrayBuffer> {
    const { exports } = this.kernel;
    return this.kernel.view(Uint32Array, exports.listStart(list), exports.listCells(list));
  }

  private warn(reason: number, row: number): void {
    const [code, message] = FAULTS[reason];
    const name = this.unit?.string(row, NAME);
    this.onWarning?.({ code, message, functionName: name ? decodeText(name) : "(no name)" });
  }
}
