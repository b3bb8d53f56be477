import { type Cursor, decodeName, toHex } from "@profkit/primitives";

interface OpenFile {
  readonly path: string;
  buildId: Uint8Array | undefined;
}

const BUILD_ID_BYTES = 20;
const MISC_BUILD_ID_SIZE = 1 << 15;
const KERNEL_PATH = "[kernel.kallsyms]";
const MAX_FILES = 2 ** 22;

/** Numbers the mapped files. Two builds that had one path are two files, if their mappings carry build ids. */
export class FileTable {
  readonly files: OpenFile[] = [{ path: "[unknown]", buildId: undefined }];
  private readonly indexes = new Map<string, number>();
  private readonly listedIds = new Map<string, Uint8Array>();

  /** Reads the path that ends a mapping's record, and returns the file's index. */
  readPath(record: Cursor, buildId: Uint8Array | undefined): number {
    const stored = decodeName(record.cString());
    // The name of the symbol at which the mapping begins follows that of the kernel.
    const path = stored.startsWith(KERNEL_PATH) ? KERNEL_PATH : stored;
    const key = buildId ? `${path}\0${toHex(buildId)}` : path;
    const known = this.indexes.get(key);
    if (known !== undefined) return known;
    if (this.files.length === MAX_FILES) throw record.error("limit", `more than ${MAX_FILES} files are mapped`);
    this.indexes.set(key, this.files.length);
    return this.files.push({ path, buildId: buildId ?? this.listedIds.get(path) }) - 1;
  }

  /** Reads an entry of the list of build ids, from just after its record header. */
  readBuildId(record: Cursor, misc: number): void {
    record.skip(4, "a process id");
    const field = record.bytes(BUILD_ID_BYTES + 4, "a build id");
    const byteLength = misc & MISC_BUILD_ID_SIZE ? Math.min(field[BUILD_ID_BYTES], BUILD_ID_BYTES) : BUILD_ID_BYTES;
    const buildId = Uint8Array.from(field.subarray(0, byteLength));
    const path = decodeName(record.cString());
    if (this.listedIds.size === MAX_FILES) throw record.error("limit", `more than ${MAX_FILES} build ids are listed`);
    this.listedIds.set(path, buildId);
    const index = this.indexes.get(path);
    if (index !== undefined) this.files[index].buildId = buildId;
  }
}
