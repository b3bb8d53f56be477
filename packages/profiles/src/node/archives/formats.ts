import { startsWithBytes } from "@profkit/primitives";

/** How many of a file's first bytes tell whether it is an archive. */
export const ARCHIVE_HEAD_BYTES = 512;

const ZIP_MAGICS = [
  [0x50, 0x4b, 3, 4],
  [0x50, 0x4b, 5, 6],
];
// "ustar", and then a NUL in POSIX's form or two spaces and a NUL in GNU's.
const TAR_MAGICS = [
  [0x75, 0x73, 0x74, 0x61, 0x72, 0, 0x30, 0x30],
  [0x75, 0x73, 0x74, 0x61, 0x72, 0x20, 0x20, 0],
];
const TAR_MAGIC_OFFSET = 257;
const ARCHIVE_NAME = /\.(zip|tar|tgz|tzst|tar\.(gz|zstd?))$/i;
const OTHER_ARCHIVE_NAME = /\.(7z|rar|txz|tbz2?|tar\.(xz|bz2|lz4?|lzma))$/i;

export function archiveFormatOf(head: Uint8Array): "zip" | "tar" | undefined {
  if (ZIP_MAGICS.some((magic) => startsWithBytes(head, magic))) return "zip";
  return TAR_MAGICS.some((magic) => startsWithBytes(head.subarray(TAR_MAGIC_OFFSET), magic)) ? "tar" : undefined;
}

/** Content decides what a file is. Its name only decides whether to stream it, and to look inside it for a pattern. */
export function hasArchiveName(path: string): boolean {
  return ARCHIVE_NAME.test(path);
}

/** Whether a name is that of an archive of any kind, also one that cannot be read. */
export function suggestsArchive(path: string): boolean {
  return hasArchiveName(path) || OTHER_ARCHIVE_NAME.test(path);
}
