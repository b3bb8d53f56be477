import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname } from "node:path";
import { decodeText, encodeText } from "@profkit/primitives";
import { CommandError, withFile } from "../failure.js";
import { printable } from "../terminal/text.js";
import { isTerminal, writeAll } from "./descriptors.js";
import { inputPathOf } from "./file-identity.js";
import { isAnInput, STANDARD_OUTPUT } from "./output-checks.js";
import { followLinks, joinPath } from "./paths.js";

/** What a command writes: bytes, text, or pieces of either that are made as they are written. */
export type Content = Uint8Array | string | Iterable<Uint8Array | string>;

interface OutputOptions {
  /** The new file is on disk on return. */
  readonly durable?: boolean;
  /** The inputs that it may replace, as when a merge adds to its output. No other is ever overwritten. */
  readonly mayReplace?: readonly string[];
}

const BATCH_CHARACTERS = 2 ** 16;
const PARTIAL_SUFFIX = ".profkit-partial";
const LOCK_SUFFIX = ".profkit-lock";

/**
 * Writes to a file, a pipe, a device or standard output (`-`). A file is replaced whole or not at all: a kill, a full
 * disk or an error while `content` is made leaves the old one.
 */
export function writeOutput(path: string, content: Content, options: OutputOptions = {}): void {
  if (STANDARD_OUTPUT.test(path)) {
    writeContent(1, "standard output", content instanceof Uint8Array && isTerminal(1) ? forTerminal(content) : content);
    return;
  }
  const existing = withFile(path, () => statSync(path, { throwIfNoEntry: false }));
  const inputPath = existing?.isFile() ? inputPathOf(existing) : undefined;
  if (inputPath !== undefined && !options.mayReplace?.includes(inputPath)) throw isAnInput(path);
  if (existing && !existing.isFile()) writeInPlace(path, content);
  else replaceFile(path, existing?.mode, content);
  if (options.durable) syncFolder(dirname(followLinks(path)));
}

/** Makes a folder's renames and deletions survive a power cut. Windows cannot open a folder, and needs not. */
export function syncFolder(path: string): void {
  if (process.platform === "win32") return;
  const descriptor = withFile(path, () => openSync(path, "r"));
  try {
    withFile(path, () => fsyncSync(descriptor));
  } finally {
    closeSync(descriptor);
  }
}

/** Removes what killed runs left beside an output. The caller must be its only writer. */
export function removePartialOutputs(path: string): void {
  const prefix = partialPrefix(followLinks(path));
  for (const name of withFile(path, () => readdirSync(dirname(prefix)))) {
    if (name.startsWith(basename(prefix)) && name.endsWith(PARTIAL_SUFFIX)) rmSync(joinPath(dirname(prefix), name));
  }
}

/** Writes lines, each with its newline. */
export function printLines(lines: Iterable<string>, path = "-"): void {
  writeOutput(path, terminated(lines));
}

/** Writes a value as indented JSON. */
export function printJson(value: unknown, path = "-"): void {
  printLines([toJson(value, 2)], path);
}

/** JSON with `bigint` values as decimal strings, and with no character that a terminal would act on. */
export function toJson(value: unknown, indent = 0): string {
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? item.toString() : item), indent).replace(
    /[\u007f-\u009f]/g,
    (character) => `\\u00${character.charCodeAt(0).toString(16)}`,
  );
}

/** The lock of a watch that adds to an output. */
export function lockPathOf(target: string): string {
  return joinPath(dirname(target), `.${basename(target).slice(0, 200)}${LOCK_SUFFIX}`);
}

/** Whether a name is that of a half-written file or a lock, which a killed run leaves beside its output. */
export function isLeftover(name: string): boolean {
  return name.endsWith(PARTIAL_SUFFIX) || name.endsWith(LOCK_SUFFIX);
}

function forTerminal(bytes: Uint8Array): Iterable<string> {
  if (!bytes.includes(0)) return terminated(decodeText(bytes).replace(/\n$/, "").split("\n").map(printable));
  throw new CommandError("binary output is not written to a terminal", { remedy: "Pass -o FILE, or ask for text." });
}

function* terminated(lines: Iterable<string>): Generator<string> {
  for (const line of lines) yield `${line}\n`;
}

function writeInPlace(path: string, content: Content): void {
  const descriptor = withFile(path, () => openSync(path, "w"));
  try {
    writeContent(descriptor, path, content);
  } finally {
    closeSync(descriptor);
  }
}

function replaceFile(path: string, oldMode: number | undefined, content: Content): void {
  const target = withFile(path, () => followLinks(path));
  // Machines that share a folder can share a process id too.
  const unique = `${process.pid}-${Math.random().toString(36).slice(2, 8)}`;
  const partial = partialPrefix(target) + unique + PARTIAL_SUFFIX;
  if (oldMode !== undefined) withFile(path, () => accessSync(target, constants.W_OK));
  const descriptor = withFile(path, () => openSync(partial, "wx"));
  try {
    writeContent(descriptor, path, content);
    withFile(path, () => {
      if (oldMode !== undefined) fchmodSync(descriptor, oldMode);
      // Some file systems report a full disk only here.
      fsyncSync(descriptor);
      renameSync(partial, target);
    });
  } finally {
    closeSync(descriptor);
    rmSync(partial, { force: true });
  }
}

function partialPrefix(target: string): string {
  return joinPath(dirname(target), `.${basename(target).slice(0, 50)}.`);
}

function writeContent(descriptor: number, name: string, content: Content): void {
  const write = (piece: Uint8Array | string): void => withFile(name, () => writeOrQuit(descriptor, encodeText(piece)));
  let batch = "";
  for (const piece of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
    if (typeof piece === "string") batch += piece;
    if (typeof piece === "string" && batch.length < BATCH_CHARACTERS) continue;
    write(batch);
    batch = "";
    if (typeof piece !== "string") write(piece);
  }
  write(batch);
}

function writeOrQuit(descriptor: number, bytes: Uint8Array): void {
  const STATUS_OF_SIGPIPE = 141;
  try {
    writeAll(descriptor, bytes);
  } catch (error) {
    // The reader has left, as `head` does: end as quietly as a C program would.
    if ((error as NodeJS.ErrnoException).code === "EPIPE") process.exit(STATUS_OF_SIGPIPE);
    throw error;
  }
}
