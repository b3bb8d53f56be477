import { type DieReader, DW_AT, type Dwarf, type DwarfUnit, hasDwarf, openDwarf } from "@profkit/dwarf";
import type { CorrelatedFunction } from "@profkit/instrprof-format";
import { decodeText, FormatError, type ObjectFile, type ObjectSection } from "@profkit/primitives";
import { type AnnotatedVariable, readAnnotatedVariables } from "./annotated-variables.js";
import { BITMAPS, counterSectionOf, noMetadata } from "./profile-sections.js";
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

/**
 * Lists the functions of a binary that was built with `-profile-correlate=debug-info`. Those that the linker dropped
 * are left out, and of those that share counters the first is kept.
 */
export function readDebugInfoMetadata(object: ObjectFile, options: DebugInfoOptions = {}): DebugInfoMetadata {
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
  object: ObjectFile,
  options: WalkOptions,
  visit: (found: CorrelatedFunction, entries: DieReader, subprogram: number) => void,
): void {
  const placer = new FunctionPlacer(object, options.onWarning);
  if (!options.dwarf && !hasDwarf(object)) throw noMetadata(object, "debug-info");
  const { units } = options.dwarf ?? openDwarf(object);
  units.forEach((unit, index) => {
    const entries = entriesOf(unit, options);
    if (entries) placer.placeUnit(readAnnotatedVariables(entries), (found, at) => visit(found, entries, at));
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
  private readonly counters: ObjectSection;
  private readonly bitmaps: ObjectSection | undefined;
  private readonly highestAddress: bigint;
  private readonly onWarning: OnWarning | undefined;

  constructor(object: ObjectFile, onWarning: OnWarning | undefined) {
    this.counters = counterSectionOf(object);
    this.bitmaps = object.section(BITMAPS);
    this.highestAddress = BigInt.asUintN(8 * object.pointerSize, -1n);
    this.onWarning = onWarning;
  }

  placeUnit(
    variables: readonly AnnotatedVariable[],
    visit: (found: CorrelatedFunction, subprogram: number) => void,
  ): void {
    const bitmaps = new Map(variables.filter(isBitmap).map((variable) => [variable.subprogram, variable]));
    for (const variable of variables) {
      const found = isBitmap(variable) ? undefined : this.place(variable, bitmaps.get(variable.subprogram));
      if (found) visit(found, variable.subprogram);
    }
  }

  private place(variable: AnnotatedVariable, bitmap: AnnotatedVariable | undefined): CorrelatedFunction | undefined {
    const counterOffset = this.offsetIn(this.counters, variable);
    if (counterOffset === undefined) return undefined;
    const { name, hash, counterCount } = variable;
    if (!name || hash === undefined || counterCount === undefined) {
      this.warn("incomplete-function", "a function's name, hash or number of counters is absent", variable);
      return undefined;
    }
    const bitmapOffset = bitmap && this.offsetIn(this.bitmaps, bitmap);
    const bitmapBits = bitmapOffset === undefined ? 0 : (bitmap?.bitmapBits ?? 0);
    return {
      name,
      hash: BigInt.asUintN(64, hash),
      counterOffset,
      counterCount,
      bitmapOffset: bitmapOffset ?? 0,
      bitmapByteLength: Math.ceil(bitmapBits / 8),
    };
  }

  private offsetIn(section: ObjectSection | undefined, variable: AnnotatedVariable): number | undefined {
    const { address } = variable;
    // What the linker dropped has no address, the address 0, or one of the two highest.
    if (!address || address + 1n >= this.highestAddress) return undefined;
    const offset = section ? Number(address - section.address) : -1;
    if (section && offset >= 0 && offset < section.byteLength) return offset;
    this.warn("address-out-of-range", "a function's counters or bitmap lie outside their section", variable);
    return undefined;
  }

  private warn(code: CorrelationWarning["code"], fault: string, { name }: AnnotatedVariable): void {
    this.onWarning?.({ code, message: `${fault}; left out`, functionName: name ? decodeText(name) : "(no name)" });
  }
}

function isBitmap(variable: AnnotatedVariable): boolean {
  return variable.bitmapBits !== undefined;
}
