import { FormatError } from "@profkit/primitives";
import { MAX_INPUT_BYTES } from "../../job/job.js";

/** A file in an archive. */
export interface Member {
  /** Its path in the archive, with slashes. */
  readonly name: string;
  /** Its bytes, until the next member is taken. Throws a `FormatError` for a fault of this member alone. */
  read(): Uint8Array;
}

/** Whether a member is to be read. */
export type Wanted = (name: string) => boolean;

export function damagedArchive(format: string, cause: string, code: "malformed" | "truncated"): FormatError {
  return new FormatError({
    code,
    message: `${code === "truncated" ? "truncated" : "damaged"} ${format} archive: ${cause}`,
    remedy: "Check that the file was written and copied whole.",
  });
}

/** A member whose counts the archive does not hold in a form that can be read. It is not damaged, so is never skipped. */
export function unreadableMember(name: string, message: string, remedy: string): Member {
  return {
    name,
    read(): never {
      throw new FormatError({ code: "missing", message, remedy });
    },
  };
}

export function linkMember(name: string): Member {
  return unreadableMember(name, "a link, which holds no data", "Archive the file that it leads to in its place.");
}

/** The stand-in for a member that is too large to read, if it is. */
export function oversizedMember(name: string, byteLength: number): Member | undefined {
  if (byteLength <= MAX_INPUT_BYTES) return undefined;
  return unreadableMember(name, "a member of an archive may hold 2 GiB", "Unpack the archive.");
}
