import { FormatError, withInput } from "@profkit/primitives";
import { plainInput } from "../job/job.js";
import { archiveFormatOf, hasArchiveName } from "./archives/formats.js";
import type { Inclusion } from "./globs.js";
import type { MergeInput } from "./inputs.js";

/** What is done with the files that inputs turn out to be or to hold. */
export interface FileVisitor {
  /** Takes a file that is no archive. Its bytes hold until the next call. */
  onFile(input: MergeInput, bytes: Uint8Array): void;
  /** Takes an input that could not be read. If it is an archive, an unknown number of files is lost with it. */
  onError(input: MergeInput, error: unknown, isArchive: boolean): void;
  readonly inclusion?: Inclusion;
}

// CI systems put whatever a job uploads, such as a tar, into a zip.
const MAX_NESTING = 4;

/** Gives the visitor an input's bytes or, if it is a zip or tar archive, those of each file in it. */
export async function visitFiles(input: MergeInput, read: () => Uint8Array, visitor: FileVisitor): Promise<void> {
  if (!input.isArchive || !(await visitMembers(input, input.path, visitor, 1)))
    await visitBytes(input, read, visitor, 1);
}

function visitBytes(input: MergeInput, read: () => Uint8Array, visitor: FileVisitor, depth: number): unknown {
  let bytes: Uint8Array;
  try {
    bytes = withInput(input.path, read);
  } catch (error) {
    return visitor.onError(input, error, hasArchiveName(input.path));
  }
  return archiveFormatOf(bytes) ? visitMembers(input, bytes, visitor, depth) : visitor.onFile(input, bytes);
}

/** Returns false if it is no archive. */
async function visitMembers(
  archive: MergeInput,
  source: string | Uint8Array,
  visitor: FileVisitor,
  depth: number,
): Promise<boolean> {
  const { forEachMember } = await import("./archives/members.js");
  const wanted = (name: string): boolean => hasArchiveName(name) || (visitor.inclusion?.takes(name) ?? true);
  let index = 0;
  let isVisiting = false;
  try {
    if (depth > MAX_NESTING)
      throw new FormatError({ code: "limit", message: `archives nest over ${MAX_NESTING} deep` });
    return await forEachMember(source, wanted, async ({ name, read }) => {
      const path = `${archive.path}/${name}`;
      const member = { path, weight: archive.weight, identity: `${archive.identity}/${index++}` };
      isVisiting = true;
      await visitBytes(member, () => plainInput({ bytes: read(), label: path }).bytes, visitor, depth + 1);
      isVisiting = false;
    });
  } catch (error) {
    // What the visitor throws is no fault of the archive's.
    if (isVisiting) throw error;
    visitor.onError(archive, namedError(archive.path, error), true);
    return true;
  }
}

function namedError(input: string, error: unknown): unknown {
  return error instanceof FormatError ? new FormatError({ ...error, message: error.message, input }) : error;
}
