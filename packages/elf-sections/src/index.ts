export { type DebugLink, type ElfFile, openElf } from "./elf-file.js";
export { type ElfType, isElf } from "./header.js";
export type { ElfSection } from "./sections.js";
export { type ElfSymbols, SymbolType } from "./symbols.js";
