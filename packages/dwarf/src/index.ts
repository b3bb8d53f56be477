export { type AnnotatedVariables, readAnnotatedVariables } from "./annotated-variables.js";
export { DW_AT, DW_TAG } from "./constants.js";
export type { DieReader, SourceFile } from "./die-reader.js";
export { type Dwarf, type DwarfUnit, type IndexedDwarf, openDwarf } from "./dwarf.js";
export type { DwarfFunction, FunctionRanges } from "./functions.js";
export type { AddressRange, DwarfFrame, Locations, RangeLocations, SourceLocation } from "./locations.js";
export { locatorOf } from "./locator-of.js";
export { type DwarfContainer, hasDwarf } from "./sections.js";
export type { DwarfOptions, SplitUnitReference } from "./split-units.js";
