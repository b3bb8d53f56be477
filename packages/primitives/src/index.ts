export { equalBytes } from "#equal-bytes";
export { type ByteSource, toByteSource } from "./byte-source.js";
export { ByteWriter, type WriteLater } from "./byte-writer.js";
export { compareBytes, concatBytes, decodeName, decodeText, encodeText, startsWithBytes, toHex } from "./bytes.js";
export { Cursor, type CursorOptions } from "./cursor.js";
export type { Diagnostic } from "./diagnostic.js";
export { FormatError, type FormatErrorCode, type FormatErrorDetails, withInput } from "./format-error.js";
export {
  type AnyObjectFile,
  type ObjectFile,
  type ObjectSection,
  type ObjectSegment,
  type ObjectSymbols,
  SymbolColumns,
  sourceWithin,
} from "./object-file.js";
export { partitionPoint } from "./partition-point.js";
export { TextLines, withoutBom } from "./text-lines.js";
export { compareU64, halvesOf, U64_MAX } from "./u64.js";
export { U64Index } from "./u64-index.js";
