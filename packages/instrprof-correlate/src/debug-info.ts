import {
  type AnnotatedVariables,
  AnnotationStrings,
  type DieReader,
  DW_AT,
  type Dwarf,
  type DwarfUnit,
  hasDwarf,
  openDwarf,
  readAnnotatedVariables,
} from "@profkit/dwarf";
import type { CorrelatedColumns, CorrelatedFunction } from "@profkit/instrprof-format";
import { type AnyObjectFile, encodeText, FormatError } from "@profkit/primitives";
import { FunctionPlacer, KEYS, subprogramOf } from "./function-placer.js";
import { NAME } from "./placement.js";
import { counterSectionOf, noMetadata } from "./profile-sections.js";
import { withoutSharedCounters } from "./shared-counters.js";
import type { CorrelationWarning } from "./warnings.js";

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
export function readDebugInfoMetadata(object: AnyObjectFile, options: DebugInfoOptions = {}): DebugInfoMetadata {
  const descriptions: DebugInfoFunction[] = [];
  const placer = new FunctionPlacer(object, options.onWarning, { withRepeats: true });
  forEachUnit(object, options, (entries, variables) => {
    const first = placer.length;
    const rows = placer.placeUnit(variables);
    for (const [index, row] of rows.entries()) {
      const name = variables.string(row, NAME) as Uint8Array;
      const entry = entries.at(subprogramOf(variables, row));
      descriptions.push({
        name,
        ...placer.functionAt(first + index),
        linkageName: entry.symbolName(),
        file: entry.holderOf(DW_AT.decl_file)?.file(DW_AT.decl_file)?.relativePath,
        line: entry.holderOf(DW_AT.decl_line)?.number(DW_AT.decl_line) || undefined,
      });
    }
  });
  if (descriptions.length === 0) throw noMetadata(object, "debug-info");
  const functions = withoutSharedCounters(descriptions);
  return { functions, descriptions, counterByteLength: counterSectionOf(object).byteLength };
}

/** The same functions, with only what a profile needs of them. */
export function readDebugInfoColumns(object: AnyObjectFile, options: WalkOptions): CorrelatedColumns {
  const placer = new FunctionPlacer(object, options.onWarning, { withRepeats: false });
  const names = new AnnotationStrings();
  forEachUnit(object, options, (_, variables) => names.add(variables, placer.placeUnit(variables), NAME));
  const { bytes: nameBytes, spans: nameSpans } = names.finish();
  return { nameBytes, nameSpans, ...placer.columns() };
}

function forEachUnit(
  object: AnyObjectFile,
  options: WalkOptions,
  visit: (entries: DieReader, variables: AnnotatedVariables) => void,
): void {
  if (!options.dwarf && !hasDwarf(object)) throw noMetadata(object, "debug-info");
  const keys = KEYS.map((key) => encodeText(key));
  const { units } = options.dwarf ?? openDwarf(object);
  units.forEach((unit, index) => {
    const entries = entriesOf(unit, options);
    if (entries) visit(entries, readAnnotatedVariables(entries, keys));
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
