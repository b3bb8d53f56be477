import type { DieReader } from "./die-reader.js";
import { EntryReader } from "./entry-reader.js";
import { type DwarfFunction, definedFunctions } from "./functions.js";
import { RangeIndex } from "./range-index.js";
import { indexRanges } from "./ranges.js";
import { type DwarfContainer, sectionsOf } from "./sections.js";
import { type DwarfOptions, SplitUnits } from "./split-units.js";
import { type DwarfFrame, UnitSymbolizer } from "./symbolizer.js";
import { type Unit, UnitList } from "./unit.js";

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

/** Lists a container's units and decodes nothing more until it is asked for. */
export function openDwarf(container: DwarfContainer, options: DwarfOptions = {}): Dwarf {
  const { units } = new UnitList(sectionsOf(container, ""));
  const splitUnits = new SplitUnits(options);
  const hasCodeAtZero = container.sections.some(({ name, address }) => /^(\.|__)text$/.test(name) && address === 0n);
  const symbolizers = new Map<number, UnitSymbolizer>();
  let unitIndex: RangeIndex | undefined;

  function framesAt(address: bigint): DwarfFrame[] {
    const pc = Number(BigInt.asIntN(64, address));
    unitIndex ??= indexUnits(units, hasCodeAtZero);
    const row = Number.isSafeInteger(pc) ? unitIndex.find(pc) : -1;
    if (row < 0) return [];
    const symbolizer = symbolizers.get(row) ?? new UnitSymbolizer(splitUnits.resolve(units[row]), hasCodeAtZero);
    symbolizers.set(row, symbolizer);
    return symbolizer.framesAt(pc);
  }

  return {
    units: units.map((unit) => ({
      version: unit.header.version,
      entries: (): DieReader => new EntryReader(splitUnits.resolve(unit)),
    })),
    framesAt,
    *functions(): Generator<DwarfFunction> {
      for (const unit of units) yield* definedFunctions(new EntryReader(splitUnits.resolve(unit)));
    },
  };
}

// Several units can claim one inline function's code. The linker kept the first one's, so that goes in last.
function indexUnits(units: readonly Unit[], hasCodeAtZero: boolean): RangeIndex {
  const index = new RangeIndex();
  for (let row = units.length - 1; row >= 0; row--) {
    if (!units[row].header.isTypeUnit) indexRanges(units[row].root(), index, row, hasCodeAtZero);
  }
  return index;
}
