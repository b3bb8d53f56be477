import { concatBytes } from "@profkit/primitives";
import type { DieReader } from "./die-reader.js";
import { EntryReader, rootOf } from "./entry-reader.js";
import type { DwarfFunction, FunctionRanges } from "./functions.js";
import { type AddressRange, type DwarfFrame, type Locations, Locator, type RangeLocations } from "./locations.js";
import { BUDGETS, DwarfMemory } from "./memory.js";
import { type DwarfContainer, sectionsOf } from "./sections.js";
import { type DwarfOptions, SplitUnits } from "./split-units.js";
import { listUnits, type Unit } from "./unit.js";

/** One unit of `.debug_info`, usually what one source file compiled to. */
export interface DwarfUnit {
  readonly version: number;
  /** A reader that stands before the root entry. For a skeleton it reads the split unit, which each call looks for. */
  entries(): DieReader;
}

/** The debug info of one linked binary. */
export interface Dwarf {
  readonly units: readonly DwarfUnit[];
  /**
   * The frames at a link-time address, innermost first; all but the last are inlined. Empty if no function covers it.
   * A unit is indexed when an address first falls in it.
   */
  framesAt(address: bigint): DwarfFrame[];
  /** Every function that is defined, inlined-only ones too. One can come many times: each unit that uses it has it. */
  functions(): Iterable<DwarfFunction>;
}

/** What {@link openDwarf} gives: a {@link Dwarf} that also answers in bulk, with no object for each answer. */
export interface IndexedDwarf extends Dwarf {
  /** What `framesAt` gives for each of the addresses. */
  locate(addresses: BigUint64Array): Locations;
  /** The same for every address in some ranges. With `lines: false` it gives scopes only, and runs no line program. */
  locateRanges(ranges: readonly AddressRange[], options?: { readonly lines?: boolean }): RangeLocations;
  /** Leaves out the code that the linker discarded. */
  functionRanges(): FunctionRanges;
}

const RANGE_WORDS = 3;

/** The `locate` that goes with each `framesAt` of ours. */
export const bulkForms: WeakMap<Dwarf["framesAt"], IndexedDwarf["locate"]> = new WeakMap();

/** Lists a container's units and decodes nothing more until it is asked for. */
export function openDwarf(container: DwarfContainer, options: DwarfOptions = {}): IndexedDwarf {
  const units = listUnits(sectionsOf(container, ""));
  const hasCodeAtZero = container.sections.some(({ name, address }) => /^(\.|__)text$/.test(name) && address === 0n);
  const codeUnits: Unit[] = [];
  const memory = new DwarfMemory(hasCodeAtZero, (row) => (codeUnits[row] ??= splitUnits.resolve(units[row])));
  const splitUnits: SplitUnits = new SplitUnits(options, (unit) => rootOf(memory, unit));
  let knownLocator: Locator | undefined;
  const locator = (): Locator => (knownLocator ??= new Locator(memory, units));

  function visit(unit: Unit): EntryReader {
    memory.makeRoom(knownLocator ? BUDGETS.atRandom : BUDGETS.inOrder);
    return new EntryReader(memory, splitUnits.resolve(unit));
  }

  const dwarf: IndexedDwarf = {
    units: units.map((unit) => ({ version: unit.header.version, entries: (): DieReader => visit(unit) })),
    framesAt: (address) => locator().framesAt(address),
    locate: (addresses) => locator().locate(addresses),
    locateRanges: (ranges, { lines = true } = {}) => locator().locateRanges(ranges, lines),
    *functions(): Generator<DwarfFunction> {
      for (const unit of units) yield* definedFunctions(visit(unit));
    },
    functionRanges: () => functionRangesOf(units, visit),
  };
  bulkForms.set(dwarf.framesAt, dwarf.locate);
  return dwarf;
}

function definedFunctions({ memory, unit }: EntryReader): DwarfFunction[] {
  memory.functions = [];
  memory.exports.describeFunctions(memory.load(unit));
  return memory.functions;
}

function functionRangesOf(units: readonly Unit[], visit: (unit: Unit) => EntryReader): FunctionRanges {
  const readers: EntryReader[] = [];
  const parts = units.map((each) => {
    const reader = visit(each);
    const { memory, unit } = reader;
    const rows = memory.takeRows(memory.exports.subprogramRanges(memory.load(unit)));
    for (let at = 0; at < rows.length; at += 8 * RANGE_WORDS) readers.push(reader);
    return rows;
  });
  const words = new BigUint64Array(concatBytes(parts).buffer);
  const { length } = readers;
  const [start, end] = [0, 1].map((word) =>
    new BigUint64Array(length).map((_, row) => words[RANGE_WORDS * row + word]),
  );
  function name(row: number): Uint8Array {
    const reader = readers[row];
    reader.memory.makeRoom(BUDGETS.atRandom);
    return reader.at(reader.unit.header.offset + Number(words[RANGE_WORDS * row + 2])).symbolName() ?? new Uint8Array();
  }
  return { length, start, end, name };
}
