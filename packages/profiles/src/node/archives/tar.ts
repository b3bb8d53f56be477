import { concatBytes } from "@profkit/primitives";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { damagedArchive, linkMember, type Member, oversizedMember, unreadableMember, type Wanted } from "./member.js";

const FILE_TYPES = new Set(["File", "OldFile", "ContiguousFile"]);
const BLOCK_BYTES = 512;

/**
 * The files of a tar archive as they come, so that only one is in memory. Archives that were joined end to end are all
 * read. A chunk may be overwritten by the next.
 */
export async function* tarMembers(chunks: AsyncIterable<Uint8Array>, wanted: Wanted): AsyncGenerator<Member> {
  const whole: Member[] = [];
  let archive = new TarReader(wanted, whole);
  for await (const chunk of chunks) {
    let rest = archive.take(Buffer.from(chunk));
    while (rest.some(Boolean)) {
      archive = new TarReader(wanted, whole);
      rest = archive.take(rest.subarray(rest.findIndex(Boolean)));
    }
    yield* whole.splice(0);
  }
  if (!archive.hasEnded) throw damagedArchive("tar", "the two empty blocks that end it are missing", "truncated");
}

/** One archive of a stream. */
class TarReader {
  hasEnded = false;
  private readonly parser: Parser;
  private entry: ReadEntry | undefined;
  private fault: string | undefined;
  private byteOffset = 0;

  constructor(wanted: Wanted, whole: Member[]) {
    const onEntry = (entry: ReadEntry): void => {
      const name = entry.path.replace(/^(\.\/)+/, "");
      this.entry = entry;
      if (entry.type !== "Directory" && !entry.meta && wanted(name)) collect(entry, name, whole);
      entry.resume();
    };
    this.parser = new Parser({ onReadEntry: onEntry, onwarn: (_, message) => (this.fault ??= message) })
      .on("ignoredEntry", onEntry)
      .on("eof", () => {
        this.hasEnded = true;
      });
  }

  /** Returns the bytes that follow the archive's end. */
  take(bytes: Buffer): Buffer {
    let rest = bytes;
    while (rest.length > 0 && !this.hasEnded) {
      // The parser does not say where the end was, so between files it gets one block at a time.
      const piece = rest.subarray(0, this.entry?.blockRemain || BLOCK_BYTES - (this.byteOffset % BLOCK_BYTES));
      this.parser.write(piece);
      if (this.fault !== undefined) throw damagedArchive("tar", this.fault, "malformed");
      this.byteOffset += piece.length;
      rest = rest.subarray(piece.length);
    }
    return rest;
  }
}

/** Adds an entry to `whole` once all its data has come. */
function collect(entry: ReadEntry, name: string, whole: Member[]): void {
  const standIn = FILE_TYPES.has(entry.type) ? oversizedMember(name, entry.size) : otherMember(entry, name);
  if (standIn) {
    whole.push(standIn);
    return;
  }
  const pieces: Uint8Array[] = [];
  entry.on("end", () => whole.push({ name, read: () => concatBytes(pieces) }));
  entry.on("data", (piece) => pieces.push(piece));
}

function otherMember({ type }: ReadEntry, name: string): Member {
  if (type === "Link" || type === "SymbolicLink") return linkMember(name);
  return unreadableMember(name, `not a plain file, but of type ${type}`, "Unpack the archive.");
}
