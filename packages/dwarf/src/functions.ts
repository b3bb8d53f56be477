import { DW_AT, DW_TAG } from "./constants.js";
import type { DieReader } from "./die-reader.js";

/** A function of the source. */
export interface DwarfFunction {
  /** The linkage name or, failing that, the name. Empty if it has neither. */
  readonly name: Uint8Array;
  /** The path of the file that declares it, or an empty string. */
  readonly declFile: string;
  /** The line of its declaration, or 0. */
  readonly declLine: number;
}

export function describeFunction(entry: DieReader): DwarfFunction {
  return {
    name: entry.symbolName() ?? new Uint8Array(),
    declFile: entry.holderOf(DW_AT.decl_file)?.file(DW_AT.decl_file)?.path ?? "",
    declLine: entry.holderOf(DW_AT.decl_line)?.number(DW_AT.decl_line) ?? 0,
  };
}

export function* definedFunctions(entries: DieReader): Generator<DwarfFunction> {
  while (entries.next()) {
    if (entries.tag === DW_TAG.subprogram && !entries.number(DW_AT.declaration)) yield describeFunction(entries);
  }
}
