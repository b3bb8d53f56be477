import { FormatError } from "./format-error.js";

/** How a whole file may be compressed. */
export type FileCompression = "gzip" | "zstd";

const ZSTD_MAGIC = 0xfd2f_b528;
// Any value of the lowest four bits begins a skippable frame, as pzstd writes first.
const ZSTD_SKIPPABLE_MAGIC = 0x184d_2a50;

/** What a file's first four bytes say of its compression. */
export function compressionOf(head: Uint8Array): FileCompression | undefined {
  if (head[0] === 0x1f && head[1] === 0x8b) return "gzip";
  const magic = (head[0] | (head[1] << 8) | (head[2] << 16) | (head[3] << 24)) >>> 0;
  return magic === ZSTD_MAGIC || magic >>> 4 === ZSTD_SKIPPABLE_MAGIC >>> 4 ? "zstd" : undefined;
}

export function damagedData(format: FileCompression, code: "truncated" | "malformed", cause: string): FormatError {
  return new FormatError({
    code,
    message: `${code === "truncated" ? code : "damaged"} ${format} data: ${cause}`,
    remedy: "Check that the file was written and copied whole.",
  });
}

/** For an error that has zlib's code. */
export function gzipFailure({ code, message }: Error & { code?: string }): FormatError {
  return damagedData("gzip", code === "Z_BUF_ERROR" ? "truncated" : "malformed", message);
}
