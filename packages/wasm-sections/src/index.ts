export { isWasm, type WasmSection } from "./sections.js";
export { openWasm, type WasmFile } from "./wasm-file.js";
