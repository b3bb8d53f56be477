import { concatBytes } from "@profkit/primitives";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { damagedArchive, linkMember, type Member, oversizedMember, unreadableMember, type Wanted } from "./member.js";

const FILE_TYPES = new Set(["File", "OldFile", "ContiguousFile"]);

/** The files of a tar archive as they come, so that only one is in memory. A chunk may be overwritten by the next. */
export async function* tarMembers(chunks: AsyncIterable<Uint8Array>, wanted: Wanted): AsyncGenerator<Member> {
  const whole: Member[] = [];
  let fault: string | undefined;
  let hasEnded = false;
  const onEntry = (entry: ReadEntry): void => {
    const name = entry.path.replace(/^(\.\/)+/, "");
    if (entry.type !== "Directory" && !entry.meta && wanted(name)) collect(entry, name, whole);
    entry.resume();
  };
  const parser = new Parser({ onReadEntry: onEntry, onwarn: (_, message) => (fault ??= message) })
    .on("ignoredEntry", onEntry)
    .on("eof", () => {
      hasEnded = true;
    });
  // What follows the end is read too, since a compressed stream has its checksum there.
  for await (const chunk of chunks) {
    if (!hasEnded) parser.write(Buffer.from(chunk));
    if (fault !== undefined) throw damagedArchive("tar", fault, "malformed");
    yield* whole.splice(0);
  }
  if (!hasEnded) throw damagedArchive("tar", "the two empty blocks that end it are missing", "truncated");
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
