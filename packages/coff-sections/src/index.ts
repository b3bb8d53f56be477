export { type CoffFile, openCoff } from "./coff-file.js";
export { type CoffType, isCoff } from "./header.js";
export type { CoffSection } from "./sections.js";
