import { RELEASE_VERSIONS } from "@profkit/instrprof-format";
import { FormatError, withoutBom } from "@profkit/primitives";
import { IndexedHeapReader, isIndexedHeapProfile } from "./indexed/reader.js";
import type { HeapProfile } from "./model/heap-profile.js";
import { isRawHeapProfile, type RawHeapProfile, type RawHeapReadOptions, readRawHeapProfile } from "./raw/reader.js";
import { HeapSymbolizer, type SymbolizedHeapProfile } from "./symbolize/symbolizer.js";
import { isHeapYaml } from "./yaml/detect.js";
import { readHeapYaml } from "./yaml/reader.js";

/** A heap profile and what its form tells besides. `llvmRelease` is the oldest that can have written it. */
export type HeapProfileFile =
  | ({ readonly format: "raw"; readonly raw: RawHeapProfile; readonly llvmRelease: number } & SymbolizedHeapProfile)
  | {
      readonly format: "indexed";
      readonly profile: HeapProfile;
      readonly reader: IndexedHeapReader;
      readonly llvmRelease: number;
    }
  | { readonly format: "yaml"; readonly profile: HeapProfile; readonly llvmRelease?: undefined };

/** What {@link readHeapProfile} needs for a raw profile. */
export interface HeapReadOptions extends RawHeapReadOptions {
  readonly symbolizer?: HeapSymbolizer;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Whether the bytes begin as a raw, indexed or YAML heap profile does. */
export function isHeapProfile(bytes: Uint8Array): boolean {
  return isRawHeapProfile(bytes) || isIndexedHeapProfile(bytes) || isHeapYaml(bytes);
}

/** Reads a raw, indexed or YAML heap profile, going by its content. Only its `reader` keeps a view of `bytes`. */
export function readHeapProfile(bytes: Uint8Array, options: HeapReadOptions = {}): HeapProfileFile {
  if (isRawHeapProfile(bytes)) {
    const raw = readRawHeapProfile(bytes, options);
    const symbolized = (options.symbolizer ?? new HeapSymbolizer([])).symbolize(raw, options);
    return { format: "raw", raw, llvmRelease: raw.dumps[0].writers.oldest, ...symbolized };
  }
  if (isIndexedHeapProfile(bytes)) {
    const reader = new IndexedHeapReader(bytes);
    const writer = RELEASE_VERSIONS.find(({ indexed }) => indexed === reader.containerVersion);
    const llvmRelease = Math.max(writer?.release ?? 0, reader.readers.oldest);
    return { format: "indexed", profile: reader.readAll(), reader, llvmRelease };
  }
  if (isHeapYaml(withoutBom(bytes))) return { format: "yaml", profile: readHeapYaml(bytes) };
  throw new FormatError({
    code: "unrecognized",
    message: bytes.length === 0 ? "the file is empty" : "not a heap profile",
    remedy: "A program that is built with -fmemory-profile writes one when it exits, as memprof.profraw.PID.",
  });
}
