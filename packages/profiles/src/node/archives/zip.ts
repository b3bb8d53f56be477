import { crc32, inflateRawSync } from "node:zlib";
import { type ByteSource, decodeText, FormatError } from "@profkit/primitives";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { damagedArchive, linkMember, type Member, oversizedMember, unreadableMember, type Wanted } from "./member.js";

const STORED = 0;
const FILE_TYPE_MASK = 0o170000;
const LINK_TYPE = 0o120000;

/** The files of a zip archive, in the order of its directory. */
export async function* zipMembers(source: ByteSource, wanted: Wanted): AsyncGenerator<Member> {
  try {
    const options = { decodeStrings: false, autoClose: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new SourceReader(source), source.byteLength, options);
    for await (const entry of zip.eachEntry()) {
      // Windows' own tools have written backslashes.
      const name = decodeText(entry.fileNameRaw).replaceAll("\\", "/");
      if (!name.endsWith("/") && wanted(name)) yield await memberOf(zip, entry, name, source);
    }
  } catch (error) {
    // The library's own errors are the only ones with no code.
    if (!(error instanceof Error) || error.name !== "Error" || "code" in error) throw error;
    throw damagedArchive("zip", error.message.replace(/\.$/, ""), "malformed");
  }
}

async function memberOf(zip: ZipFile, entry: Entry, name: string, source: ByteSource): Promise<Member> {
  if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === LINK_TYPE) return linkMember(name);
  if (!entry.canDecodeFileData()) {
    const message = entry.isEncrypted() ? "it is encrypted" : "of zip's methods, only deflate can be read";
    return unreadableMember(name, message, "Unpack the archive.");
  }
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const read = (): Uint8Array => contentOf(entry, source.read(fileDataStart, entry.compressedSize));
  return oversizedMember(name, entry.uncompressedSize) ?? { name, read };
}

function contentOf(entry: Entry, stored: Uint8Array): Uint8Array {
  const bytes = entry.compressionMethod === STORED ? stored : inflated(stored, entry.uncompressedSize);
  if (bytes?.length === entry.uncompressedSize && crc32(bytes) === entry.crc32) return bytes;
  throw new FormatError({
    code: "malformed",
    message: "damaged in the archive: its size or checksum is wrong",
    remedy: "Check that the archive was copied whole.",
  });
}

function inflated(compressed: Uint8Array, byteLength: number): Uint8Array | undefined {
  try {
    const plain = inflateRawSync(compressed, { maxOutputLength: Math.max(byteLength, 1), chunkSize: 2 ** 18 });
    return new Uint8Array(plain.buffer, plain.byteOffset, plain.length);
  } catch (error) {
    if (/^(Z_(BUF|DATA)_ERROR|ERR_BUFFER_TOO_LARGE)$/.test(`${(error as NodeJS.ErrnoException).code}`))
      return undefined;
    throw error;
  }
}

/** Lets the library read an archive's directory. The members' data does not pass through it. */
class SourceReader extends yauzl.RandomAccessReader {
  private readonly source: ByteSource;

  constructor(source: ByteSource) {
    super();
    this.source = source;
  }

  override read(
    target: Uint8Array,
    at: number,
    length: number,
    from: number,
    done: (error: Error | null) => void,
  ): void {
    try {
      target.set(this.source.read(from, length), at);
      queueMicrotask(() => done(null));
    } catch (error) {
      queueMicrotask(() => done(error as Error));
    }
  }
}
