export { DW_AT, DW_TAG } from "./constants.js";
export type { DieReader, SourceFile } from "./die-reader.js";
export { type Dwarf, type DwarfUnit, openDwarf } from "./dwarf.js";
export type { DwarfFunction } from "./functions.js";
export type { SourceLocation } from "./line-table.js";
export { type DwarfContainer, hasDwarf } from "./sections.js";
export type { DwarfOptions, SplitUnitReference } from "./split-units.js";
export type { DwarfFrame } from "./symbolizer.js";
