import type { HeapProfile, HeapProfileFile } from "@profkit/memprof-format";
import { withFile } from "../failure.js";
import { readInput } from "../io/input.js";
import { note } from "../terminal/messages.js";
import { withProgress } from "../terminal/progress.js";
import { HeapReader } from "./heap-reader.js";
import type { HeapBinaryOptions } from "./options.js";

/**
 * Loads a raw, indexed or YAML heap profile, with its frames named from the binaries, and prints what could not be
 * attributed or named. Pass `bytes` if the file has been read already.
 */
export function loadHeapProfile(
  path: string,
  options: HeapBinaryOptions,
  bytes: Uint8Array = readInput(path),
): { readonly profile: HeapProfile; readonly file: HeapProfileFile } {
  const reader = new HeapReader(options);
  const file = withProgress("Symbolizing", (onProgress) => withFile(path, () => reader.read(bytes, onProgress)));
  const profile = reader.named(file);
  reader.keep(file);
  reader.printFindings(profile);
  if (file.format === "raw" && file.raw.dumps.length > 1) {
    note(`${path} holds ${file.raw.dumps.length} dumps; a block that outlived one of its process's dumps counts again`);
  }
  return { profile, file };
}
