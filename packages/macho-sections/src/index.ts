export type { MachOSection } from "./load-commands.js";
export { isMachO, type MachOFile, type MachOType, openMachO } from "./macho-file.js";
