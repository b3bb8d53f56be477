import { profileVersionOf } from "@profkit/instrprof-format";
import type { ReleaseRange, VersionFacts } from "@profkit/llvm-support";
import { FormatError } from "@profkit/primitives";
import { IndexedHeapReader, isIndexedHeapProfile } from "./indexed/reader.js";
import { isRawHeapProfile, rawVersionOf } from "./raw/reader.js";

// Every instrumented module's constructor calls it.
const RUNTIME_ENTRY = "__memprof_init";

/** The MemProf version of a raw or indexed heap profile, and the releases behind it. It never throws. */
export function heapVersionOf(bytes: Uint8Array): VersionFacts {
  if (isRawHeapProfile(bytes)) return rawVersionOf(bytes);
  if (!isIndexedHeapProfile(bytes)) return {};
  try {
    const { version, readers } = new IndexedHeapReader(bytes);
    const container = profileVersionOf(bytes);
    return { version, writers: within(readers, container.writers), readers: within(readers, container.readers) };
  } catch (error) {
    if (error instanceof FormatError) return {};
    throw error;
  }
}

function within(range: ReleaseRange, bounds: ReleaseRange = range): ReleaseRange | undefined {
  const oldest = Math.max(range.oldest, bounds.oldest);
  const newest = Math.min(range.newest ?? Number.POSITIVE_INFINITY, bounds.newest ?? Number.POSITIVE_INFINITY);
  if (oldest > newest) return undefined;
  return Number.isFinite(newest) ? { oldest, newest } : { oldest };
}

/** Whether a binary with these symbols was built with `-fmemory-profile`. */
export function isHeapInstrumented(symbols: { readonly length: number; name(row: number): string }): boolean {
  for (let row = 0; row < symbols.length; row++) if (symbols.name(row) === RUNTIME_ENTRY) return true;
  return false;
}
