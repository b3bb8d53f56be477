import { isBinary } from "@profkit/binary";
import { encodeText, FormatError, startsWithBytes, withInput } from "@profkit/primitives";
import { type Input, type LabelledInput, type ProfileKind, plainInput } from "./job/job.js";
import { KINDS, type Kind } from "./kinds.js";

/** What a file is. */
export type FileKind = ProfileKind | "binary";

const LFS_POINTER = "version https://git-lfs.github.com/spec/";

/** What a file is, by its content. One with both counters and heap data is `instrumentation`. */
export function identify(input: Input): FileKind | undefined {
  const { bytes, label } = plainInput(input);
  return withInput(label, () => kindOf(bytes));
}

/** The kinds of profile that a file holds: none, one, or counters and heap data. */
export function kindsIn(input: Input): ProfileKind[] {
  const { bytes, label } = plainInput(input);
  return withInput(label, () => kindsWithData(bytes).map(({ name }) => name));
}

/** The kinds whose formats begin as `head` does. */
export function kindsOfHead(head: Uint8Array): Kind[] {
  return Object.values(KINDS).filter((kind) => kind.recognizes(head));
}

export function kindsWithData(bytes: Uint8Array): Kind[] {
  return kindsOfHead(bytes).filter((kind) => kind.hasOwnData?.(bytes) ?? true);
}

function kindOf(bytes: Uint8Array): FileKind | undefined {
  return kindsWithData(bytes)[0]?.name ?? (isBinary(bytes) ? "binary" : undefined);
}

export function describeKind(kind: FileKind): string {
  return kind === "binary" ? "an executable or object file" : KINDS[kind].description;
}

/** What a file is, for a job that takes every kind: any other file is an error. */
export function knownKindOf({ bytes, label }: LabelledInput): FileKind {
  return withInput(label, () => {
    const kind = kindOf(bytes);
    if (kind === undefined) throw notAProfile(bytes);
    return kind;
  });
}

/** The kind of profile that a job is to take a file for: `wanted`, or else the file's own. */
export function kindFor(input: LabelledInput, wanted: ProfileKind | undefined): Kind {
  const kind = wanted ?? knownKindOf(input);
  if (kind === "binary") throw misplaced(kind, "a profile", input.label);
  checkKind(input, [KINDS[kind]]);
  return KINDS[kind];
}

/** Throws if a file is known to be of none of the wanted kinds. An unknown one is left to their reader to explain. */
export function checkKind({ bytes, label }: LabelledInput, wanted: readonly Kind[]): void {
  if (wanted.some((kind) => kind.recognizes(bytes))) return;
  withInput(label, () => {
    const kind = kindOf(bytes);
    const error = kind === undefined ? knownStandIn(bytes) : misplaced(kind, wanted[0].description, label);
    if (error) throw error;
  });
}

/** Why a file of no known kind cannot be read. */
export function notAProfile(bytes: Uint8Array): FormatError {
  const message = bytes.length === 0 ? "the file is empty" : "not a profile or a binary";
  return knownStandIn(bytes) ?? new FormatError({ code: "unrecognized", message, remedyCode: "inspect" });
}

/** The error for what is often found in a profile's place. */
export function knownStandIn(bytes: Uint8Array): FormatError | undefined {
  if (startsWithBytes(bytes, encodeText(LFS_POINTER))) {
    const message = "a Git LFS pointer, not the file that it stands for";
    return new FormatError({ code: "unrecognized", message, remedy: "Fetch the file with `git lfs pull`." });
  }
  if (bytes.length === 0 || bytes.some(Boolean)) return undefined;
  return new FormatError({
    code: "malformed",
    message: "the file holds only zero bytes",
    remedy: "Its data never reached the disk, as after a power cut or on a full disk. Run the program again.",
  });
}

function misplaced(kind: FileKind, wanted: string, input: string): FormatError {
  return new FormatError({
    code: kind === "binary" ? "unrecognized" : "mismatch",
    message: `this is ${describeKind(kind)}, not ${wanted}`,
    remedyCode: `misplaced-${kind}`,
    input,
  });
}
