export { BinaryFiles, type BinaryFilesOptions, type DebugInfo, type DebugInfoOptions } from "./node/binary-files.js";
