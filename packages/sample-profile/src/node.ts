export { decodeX86 } from "./binary/instructions.js";
export type { BinaryPaths, OpenBinaryOptions } from "./node/binaries.js";
export {
  type GenerateFileOptions,
  generateFromUnsymbolized,
  generateProfiles,
  generateUnsymbolized,
  refineProfileFile,
} from "./node/generate.js";
