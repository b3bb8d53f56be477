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
} from "node:fs";
import { basename, dirname } from "node:path";
import { chunksOf, type Output } from "../text/content.js";
import { writeAll } from "./descriptors.js";
import type { FileStatus } from "./file-identity.js";
import { followLinks, joinPath } from "./paths.js";
import { asFile } from "./system-errors.js";

/** The options of `Files.write`. */
export interface OutputOptions {
  /** The output may be one of the inputs, as when a merge adds to it. */
  readonly mayReplaceInput?: boolean;
  /** The old file stays until the new one is on disk. `mayReplaceInput` and `durable` imply it. */
  readonly synced?: boolean;
  /** The new file is on disk on return, with its name. */
  readonly durable?: boolean;
  /** Called at the last moment. If it throws, the old file stays. */
  readonly beforeReplacing?: () => void;
}

const PARTIAL_SUFFIX = ".profkit-partial";
const LOCK_SUFFIX = ".profkit-lock";

export function writeFile(path: string, old: FileStatus | undefined, content: Output, options: OutputOptions): void {
  if (old && !old.isFile()) writeInPlace(path, content);
  else replaceFile(path, old && Number(old.mode), content, options);
  if (options.durable) syncFolder(dirname(followLinks(path)));
}

export function writeContent(descriptor: number, name: string, content: Output): void {
  const write = (bytes: Uint8Array): void => asFile(name, () => writeAll(descriptor, bytes));
  if (typeof content === "function") content(write);
  else for (const chunk of chunksOf(content)) write(chunk);
}

/** Makes a folder's renames and deletions survive a power cut. Windows cannot open a folder, and needs not. */
export function syncFolder(path: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(path, "r");
  try {
    asFile(path, () => fsyncSync(descriptor));
  } finally {
    closeSync(descriptor);
  }
}

/** Removes what killed runs left beside an output. The caller must be its only writer. */
export function removePartialOutputs(path: string): void {
  const prefix = partialPrefix(followLinks(path));
  for (const name of asFile(path, () => readdirSync(dirname(prefix)))) {
    if (name.startsWith(basename(prefix)) && name.endsWith(PARTIAL_SUFFIX)) rmSync(joinPath(dirname(prefix), name));
  }
}

/** The lock of a job that adds to an output. */
export function lockPathOf(target: string): string {
  return joinPath(dirname(target), `.${basename(target).slice(0, 200)}${LOCK_SUFFIX}`);
}

/** Whether a name is that of a half-written file or a lock, which a killed run leaves beside its output. */
export function isLeftover(name: string): boolean {
  return name.endsWith(PARTIAL_SUFFIX) || name.endsWith(LOCK_SUFFIX);
}

function writeInPlace(path: string, content: Output): void {
  const descriptor = openSync(path, "w");
  try {
    writeContent(descriptor, path, content);
  } finally {
    closeSync(descriptor);
  }
}

function replaceFile(path: string, oldMode: number | undefined, content: Output, options: OutputOptions): void {
  const target = asFile(path, () => followLinks(path));
  // Machines that share a folder can share a process id too.
  const unique = `${process.pid}-${Math.random().toString(36).slice(2, 8)}`;
  const partial = partialPrefix(target) + unique + PARTIAL_SUFFIX;
  if (oldMode !== undefined) asFile(path, () => accessSync(target, constants.W_OK));
  const descriptor = asFile(path, () => openSync(partial, "wx"));
  try {
    try {
      writeContent(descriptor, path, content);
      if (oldMode !== undefined) asFile(path, () => fchmodSync(descriptor, oldMode));
      if (options.synced || options.durable || options.mayReplaceInput) asFile(path, () => fsyncSync(descriptor));
    } finally {
      // A network file system may report a full disk only here.
      asFile(path, () => closeSync(descriptor));
    }
    asFile(path, () => {
      options.beforeReplacing?.();
      renameSync(partial, target);
    });
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

function partialPrefix(target: string): string {
  return joinPath(dirname(target), `.${basename(target).slice(0, 50)}.`);
}
