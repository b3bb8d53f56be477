export { BinaryFiles, type BinaryFilesOptions, type DebugInfo } from "./node/binary-files.js";
