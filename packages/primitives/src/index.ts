export { type ByteSource, toByteSource } from "./byte-source.js";
export { ByteWriter } from "./byte-writer.js";
export { compareBytes, concatBytes, decodeText, encodeText, startsWithBytes, toHex } from "./bytes.js";
export { Cursor, type CursorOptions } from "./cursor.js";
export { FormatError, type FormatErrorCode, type FormatErrorDetails } from "./format-error.js";
export type { ObjectFile, ObjectSection, ObjectSegment } from "./object-file.js";
export { TextLines, withoutBom } from "./text-lines.js";
export { compareU64, halvesOf, U64_MAX } from "./u64.js";
export { U64Index } from "./u64-index.js";
