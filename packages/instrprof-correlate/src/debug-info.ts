import {
  type AnnotatedVariables,
  type DieReader,
  DW_AT,
  type Dwarf,
  type DwarfUnit,
  hasDwarf,
  openDwarf,
  readAnnotatedVariables,
} from "@profkit/dwarf";
import type { CorrelatedFunction } from "@profkit/instrprof-format";
import { type AnyObjectFile, decodeText, encodeText, FormatError } from "@profkit/primitives";
import { counterSectionOf, noMetadata, type Span, spanOf } from "./profile-sections.js";
import { withoutSharedCounters } from "./shared-counters.js";
import type { CorrelationWarning, OnWarning } from "./warnings.js";

/** An instrumented function, and where the source declares it. */
export interface DebugInfoFunction extends CorrelatedFunction {
  readonly linkageName: Uint8Array | undefined;
  /** As the compiler was given it. */
  readonly file: string | undefined;
  readonly line: number | undefined;
}

/** What a binary's debug info says about its counters. */
export interface DebugInfoMetadata {
  /** In the order of the debug info. Their names are views into its sections. */
  readonly functions: readonly DebugInfoFunction[];
  /** The same with repeats: each unit that defines an inline function describes it. */
  readonly descriptions: readonly DebugInfoFunction[];
  readonly counterByteLength: number;
}

/** Options of {@link readDebugInfoMetadata}. */
export interface DebugInfoOptions {
  /** The binary's DWARF, for when it is split or lies in another file. Defaults to `openDwarf(object)`. */
  readonly dwarf?: Dwarf;
  onWarning?(warning: CorrelationWarning): void;
  /** Counts units. */
  onProgress?(done: number, total: number): void;
}

interface WalkOptions extends DebugInfoOptions {
  /** Takes the error for a split unit that was not found, which is otherwise thrown. */
  onMissingUnit?(error: FormatError): void;
}

// The annotations of a `__profc_*` (counters) or `__profbm_*` (MC/DC bitmap) variable.
const KEYS = ["Function Name", "CFG Hash", "Num Counters", "Num BitmapBits"];
const [NAME, HASH, COUNTER_COUNT, BITMAP_BITS] = [0, 1, 2, 3];

/**
 * Lists the functions of a binary that was built with `-profile-correlate=debug-info`. Those that the linker dropped
 * are left out, and of those that share counters the first is kept.
 */
export function readDebugInfoMetadata(object: AnyObjectFile, options: DebugInfoOptions = {}): DebugInfoMetadata {
  const descriptions: DebugInfoFunction[] = [];
  forEachFunction(object, options, (found, entries, subprogram) => {
    const entry = entries.at(subprogram);
    descriptions.push({
      ...found,
      linkageName: entry.symbolName(),
      file: entry.holderOf(DW_AT.decl_file)?.file(DW_AT.decl_file)?.relativePath,
      line: entry.holderOf(DW_AT.decl_line)?.number(DW_AT.decl_line) || undefined,
    });
  });
  if (descriptions.length === 0) throw noMetadata(object, "debug-info");
  const functions = withoutSharedCounters(descriptions);
  return { functions, descriptions, counterByteLength: counterSectionOf(object).byteLength };
}

export function forEachFunction(
  object: AnyObjectFile,
  options: WalkOptions,
  visit: (found: CorrelatedFunction, entries: DieReader, subprogram: number) => void,
): void {
  const placer = new FunctionPlacer(object, options.onWarning);
  if (!options.dwarf && !hasDwarf(object)) throw noMetadata(object, "debug-info");
  const keys = KEYS.map((key) => encodeText(key));
  const { units } = options.dwarf ?? openDwarf(object);
  units.forEach((unit, index) => {
    const entries = entriesOf(unit, options);
    if (entries) placer.placeUnit(readAnnotatedVariables(entries, keys), (found, at) => visit(found, entries, at));
    options.onProgress?.(index + 1, units.length);
  });
}

function entriesOf(unit: DwarfUnit, { onMissingUnit }: WalkOptions): DieReader | undefined {
  try {
    return unit.entries();
  } catch (error) {
    if (!(onMissingUnit && error instanceof FormatError && error.code === "missing")) throw error;
    onMissingUnit(error);
    return undefined;
  }
}

/** Turns variables' addresses into offsets within the counter and bitmap sections. */
class FunctionPlacer {
  private readonly counters: Span;
  private readonly bitmaps: Span | undefined;
  private readonly lowestTombstone: bigint;
  private readonly onWarning: OnWarning | undefined;

  constructor(object: AnyObjectFile, onWarning: OnWarning | undefined) {
    this.counters = counterSectionOf(object);
    this.bitmaps = spanOf(object, "bitmaps");
    this.lowestTombstone = BigInt.asUintN(8 * object.pointerSize, -2n);
    this.onWarning = onWarning;
  }

  placeUnit(variables: AnnotatedVariables, visit: (found: CorrelatedFunction, subprogram: number) => void): void {
    const bitmaps = new Map<number, number>();
    for (let row = 0; row < variables.length; row++) {
      if (variables.has(row, BITMAP_BITS)) bitmaps.set(variables.subprogram(row), row);
    }
    for (let row = 0; row < variables.length; row++) {
      if (variables.has(row, BITMAP_BITS)) continue;
      const subprogram = variables.subprogram(row);
      const found = this.place(variables, row, bitmaps.get(subprogram));
      if (found) visit(found, subprogram);
    }
  }

  private place(
    variables: AnnotatedVariables,
    row: number,
    bitmap: number | undefined,
  ): CorrelatedFunction | undefined {
    const counterOffset = this.offsetIn(this.counters, variables, row);
    if (counterOffset === undefined) return undefined;
    const name = variables.string(row, NAME);
    const hash = variables.constant(row, HASH);
    const counterCount = variables.constant(row, COUNTER_COUNT);
    if (!name || hash === undefined || counterCount === undefined) {
      this.warn("incomplete-function", "a function's name, hash or number of counters is absent", name);
      return undefined;
    }
    const bitmapOffset = bitmap === undefined ? undefined : this.offsetIn(this.bitmaps, variables, bitmap);
    const bitmapBits =
      bitmap === undefined || bitmapOffset === undefined ? 0 : (variables.constant(bitmap, BITMAP_BITS) ?? 0);
    return {
      name,
      hash,
      counterOffset,
      counterCount: Number(counterCount),
      bitmapOffset: bitmapOffset ?? 0,
      bitmapByteLength: Math.ceil(Number(bitmapBits) / 8),
    };
  }

  private offsetIn(section: Span | undefined, variables: AnnotatedVariables, row: number): number | undefined {
    const address = variables.address(row);
    // What the linker dropped has no address, the address 0, or one of the two highest.
    if (address === 0n || address >= this.lowestTombstone) return undefined;
    const offset = section ? Number(address - section.address) : -1;
    if (section && offset >= 0 && offset < section.byteLength) return offset;
    const name = variables.string(row, NAME);
    this.warn("address-out-of-range", "a function's counters or bitmap lie outside their section", name);
    return undefined;
  }

  private warn(code: CorrelationWarning["code"], fault: string, name: Uint8Array | undefined): void {
    this.onWarning?.({ code, message: `${fault}; left out`, functionName: name ? decodeText(name) : "(no name)" });
  }
}
