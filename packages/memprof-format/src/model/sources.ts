import type { FrameSource } from "./heap-profile.js";

const FOLDERS = /^.*[\\/]/s;

export function baseNameOf(path: string): string {
  return path.replace(FOLDERS, "");
}

/**
 * Whether two sources of one GUID are different places, as static functions of one name have. Folders are left out:
 * compilation units reach one header by different paths.
 */
export function areDifferentPlaces(a: FrameSource, b: FrameSource): boolean {
  if (a.file === undefined || b.file === undefined) return false;
  return a.line !== b.line || (a.file !== b.file && baseNameOf(a.file) !== baseNameOf(b.file));
}
