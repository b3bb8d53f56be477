import { concatBytes } from "@profkit/primitives";
import type { DwarfFunction } from "./functions.js";
import { BUDGETS, type DwarfMemory } from "./memory.js";
import { LOCATION_CELLS, SCOPE_CELLS } from "./protocol.js";
import type { Unit } from "./unit.js";

/** A place in the source. A line or column of 0, and an empty file, are unknown. */
export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly discriminator: number;
}

/** A function and a place in it: that of the address in the innermost frame, and that of the inlined call in others. */
export interface DwarfFrame extends SourceLocation {
  /** The inlined copies of a function within one unit share this object. */
  readonly function: DwarfFunction;
}

/** The frames of many addresses, as columns. A line or column of 0 is unknown. */
export interface Locations {
  readonly length: number;
  /** The innermost scope at the address, or -1 if no function covers it. */
  readonly scope: Int32Array;
  /** A row of `files`. */
  readonly file: Uint32Array;
  readonly line: Uint32Array;
  readonly column: Uint32Array;
  readonly discriminator: Uint32Array;
  /** A scope is a function's own code, or an inlined copy of another. Each comes after the one around it. */
  readonly scopes: {
    readonly length: number;
    /** The scope that it was inlined into, or -1. */
    readonly parent: Int32Array;
    /** A row of `functions`. */
    readonly function: Uint32Array;
    /** The place in the parent of the call that was inlined. */
    readonly callFile: Uint32Array;
    readonly callLine: Uint32Array;
    readonly callColumn: Uint32Array;
    readonly callDiscriminator: Uint32Array;
  };
  /** These two only grow, and all results of one `Dwarf` share them. Row 0 of `files` is empty, for the unknown file. */
  readonly functions: readonly DwarfFunction[];
  readonly files: readonly string[];
}

/** Locations in address order. Each holds until the next one, or its range's end. */
export interface RangeLocations extends Locations {
  /** Which of the given ranges it lies in, and how many bytes into it. */
  readonly range: Uint32Array;
  readonly offset: Uint32Array;
}

/** Code from `start` up to `end`, of less than 4 GiB. */
export interface AddressRange {
  readonly start: bigint;
  readonly end: bigint;
}

const STEPS_A_BATCH = 64;

/** Turns addresses into frames. A unit is indexed, and a function read, when an address first falls in it. */
export class Locator {
  private readonly memory: DwarfMemory;
  private readonly unitRanges: Uint8Array;
  private readonly functions: DwarfFunction[] = [];

  // Several units can claim one inline function's code. The linker kept the first one's, so that goes in last.
  constructor(memory: DwarfMemory, units: readonly Unit[]) {
    this.memory = memory;
    const ranges = units.map((unit, row) => {
      if (unit.header.isTypeUnit) return new Uint8Array();
      memory.makeRoom(BUDGETS.inOrder);
      return memory.takeRows(memory.exports.unitRanges(memory.load(unit), row + 1));
    });
    this.unitRanges = concatBytes(ranges.reverse());
  }

  framesAt(address: bigint): DwarfFrame[] {
    const { locations, scopes } = this.request(1, (units) => this.memory.exports.locateAddress(units, address));
    const frames: DwarfFrame[] = [];
    let [place, at] = [locations, 1];
    for (let scope = locations[0] | 0; scope >= 0; scope = scopes[SCOPE_CELLS * scope] | 0) {
      const owner = this.functions[scopes[SCOPE_CELLS * scope + 1]];
      const file = this.memory.paths[place[at]];
      frames.push({ function: owner, file, line: place[at + 1], column: place[at + 2], discriminator: place[at + 3] });
      [place, at] = [scopes, SCOPE_CELLS * scope + 2];
    }
    return frames;
  }

  locate(addresses: BigUint64Array): Locations {
    return this.asColumns(addresses.length, (units, row) => {
      if (row === 0) this.memory.expect(addresses);
      this.memory.exports.locateAddress(units, addresses[row]);
    });
  }

  locateRanges(ranges: readonly AddressRange[], withLines: boolean): RangeLocations {
    return this.asColumns(ranges.length, (units, row) =>
      this.memory.exports.locateRange(units, ranges[row].start, ranges[row].end, withLines, row),
    );
  }

  private asColumns(count: number, step: (units: number, row: number) => void): RangeLocations {
    const { locations, scopes } = this.request(count, step);
    return locationsOf(locations, scopes, this.functions, this.memory.paths);
  }

  private request(
    count: number,
    step: (units: number, row: number) => void,
  ): Record<"locations" | "scopes", Uint32Array> {
    const { memory } = this;
    const [locations, scopes]: Uint8Array[][] = [[], []];
    memory.functions = this.functions;
    memory.exports.startRequest();
    for (let row = 0; row < count; ) {
      memory.makeRoom(BUDGETS.atRandom);
      const units = memory.loadIndex(this.unitRanges);
      for (const end = Math.min(row + STEPS_A_BATCH, count); row < end; row++) step(units, row);
      locations.push(memory.takeRows(memory.exports.locations()));
      scopes.push(memory.takeRows(memory.exports.scopes()));
    }
    return { locations: cellsOf(locations), scopes: cellsOf(scopes) };
  }
}

/** Makes columns of rows as the kernel writes them. */
export function locationsOf(
  locations: Uint32Array,
  scopes: Uint32Array,
  functions: readonly DwarfFunction[],
  files: readonly string[],
): RangeLocations {
  const [scope, file, line, column, discriminator, range, offset] = columnsOf(locations, LOCATION_CELLS);
  const [parent, owner, callFile, callLine, callColumn, callDiscriminator] = columnsOf(scopes, SCOPE_CELLS);
  return {
    ...{ length: scope.length, scope: new Int32Array(scope.buffer), file, line, column, discriminator },
    ...{ range, offset, functions, files },
    scopes: {
      ...{ length: parent.length, parent: new Int32Array(parent.buffer), function: owner },
      ...{ callFile, callLine, callColumn, callDiscriminator },
    },
  };
}

function cellsOf(parts: readonly Uint8Array[]): Uint32Array {
  const { buffer, byteOffset, length } = parts.length === 1 ? parts[0] : concatBytes(parts);
  return new Uint32Array(buffer, byteOffset, length / 4);
}

function columnsOf(rows: Uint32Array, cellCount: number): Uint32Array[] {
  return Array.from({ length: cellCount }, (_, cell) => {
    const column = new Uint32Array(rows.length / cellCount);
    for (let row = 0; row < column.length; row++) column[row] = rows[row * cellCount + cell];
    return column;
  });
}
