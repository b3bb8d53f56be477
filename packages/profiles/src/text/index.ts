export { bytesOf, type Content, terminated } from "./content.js";
export { describeFault, inputName } from "./fault.js";
export { counted, fixed, formatBytes, formatCount, formatShare } from "./figures.js";
export { jsonPieces, lazily, toJson } from "./json.js";
export { type Column, markdownCode, markdownTable } from "./markdown.js";
export { printable } from "./printable.js";
