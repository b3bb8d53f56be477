import { type ByteSource, concatBytes, toByteSource } from "@profkit/primitives";
import { openFile, uncompressedChunks } from "@profkit/primitives/node";
import { ARCHIVE_HEAD_BYTES, archiveFormatOf } from "./formats.js";
import type { Member, Wanted } from "./member.js";
import { tarMembers } from "./tar.js";
import { zipMembers } from "./zip.js";

const CHUNK_BYTES = 2 ** 20;
// macOS stores a file's attributes as such a file beside it.
const APPLE_DOUBLE = /(^|\/)\._[^/]*$/;

/**
 * Passes each wanted file of a zip or tar archive to `take`, with no unpacking. A tar may be compressed. Returns false
 * if the bytes, or the file at the path, are no archive.
 */
export async function forEachMember(
  archive: string | Uint8Array,
  wanted: Wanted,
  take: (member: Member) => Promise<void>,
): Promise<boolean> {
  const file = typeof archive === "string" ? openFile(archive) : { ...toByteSource(archive), close: (): void => {} };
  try {
    const members = await membersOf(file, (name) => !APPLE_DOUBLE.test(name) && wanted(name));
    for await (const member of members ?? []) await take(member);
    return members !== undefined;
  } finally {
    file.close();
  }
}

async function membersOf(source: ByteSource, wanted: Wanted): Promise<AsyncIterable<Member> | undefined> {
  const head = source.read(0, Math.min(ARCHIVE_HEAD_BYTES, source.byteLength));
  if (archiveFormatOf(head) === "zip") return zipMembers(source, wanted);
  return archiveFormatOf(await plainHead(source)) === "tar" ? tarMembers(plainChunks(source), wanted) : undefined;
}

async function plainHead(source: ByteSource): Promise<Uint8Array> {
  let head: Uint8Array = new Uint8Array();
  for await (const chunk of plainChunks(source)) {
    head = concatBytes([head, chunk]);
    if (head.length >= ARCHIVE_HEAD_BYTES) break;
  }
  return head;
}

function plainChunks(source: ByteSource): AsyncIterable<Uint8Array> {
  return uncompressedChunks(
    (function* (): Generator<Uint8Array> {
      for (let at = 0; at < source.byteLength; at += CHUNK_BYTES) {
        yield source.read(at, Math.min(CHUNK_BYTES, source.byteLength - at));
      }
    })(),
  );
}
