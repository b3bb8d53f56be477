import { type ProfileFormat, profileFormatOf } from "@profkit/instrprof-format";
import { type ByteSource, Cursor } from "@profkit/primitives";

/** What a file says of itself. Text has no version. */
export interface FileVersion {
  readonly format: ProfileFormat;
  readonly version?: number;
  /** As llvm-profdata prints it: a raw version comes with its flag bits. */
  readonly versionWord: bigint | number;
}

const VERSION_END = 16;
const LITTLE_ENDIAN_RAW_START = 0x81;

/** The file must be a profile that has been read. */
export function versionOf(file: ByteSource): FileVersion {
  const head = file.read(0, Math.min(VERSION_END, file.byteLength));
  const format = profileFormatOf(head) ?? "text";
  if (format === "text") return { format, versionWord: 0 };
  const littleEndian = format === "indexed" || head[0] === LITTLE_ENDIAN_RAW_START;
  const word = new Cursor(head, { littleEndian }).seek(8).u64();
  const version = Number(BigInt.asUintN(32, word));
  return { format, version, versionWord: format === "raw" ? word : version };
}
