import { statSync } from "node:fs";

/** What `statSync` gives with `bigint: true`. Inode numbers can pass 2^53, so no other form will do. */
export interface FileStatus extends Readonly<Record<"dev" | "ino" | "mode" | "size" | "mtimeNs", bigint>> {
  isFile(): boolean;
  isDirectory(): boolean;
}

/** A file's status, or undefined if there is no such file. */
export function statusOf(path: string): FileStatus | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

/** Equal for all the paths and links that lead to one file. */
export function identityOf({ dev, ino }: FileStatus): string {
  return `${dev}:${ino}`;
}

/** Changes whenever a file is written or replaced, but not when it is renamed. */
export function stampOf({ ino, size, mtimeNs }: FileStatus): string {
  return `${ino}:${size}:${mtimeNs}`;
}

/** Whether two paths exist and lead to one file. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map(statusOf);
  return first !== undefined && second !== undefined && identityOf(first) === identityOf(second);
}

export function isFolder(path: string): boolean {
  return path !== "-" && statusOf(path)?.isDirectory() === true;
}
