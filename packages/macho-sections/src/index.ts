export type { MachOSection } from "./load-commands.js";
export { isMachO, type MachOFile, type MachOImage, type MachOType, openMachO } from "./macho-file.js";
export { isUniversal, type Slice, slicesOf } from "./universal.js";
