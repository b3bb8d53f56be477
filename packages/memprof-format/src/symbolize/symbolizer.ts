import { FormatError, halvesOf, U64Index } from "@profkit/primitives";
import { HeapMerger } from "../merger.js";
import type { FrameSource, HeapProfile } from "../model/heap-profile.js";
import { areDifferentPlaces } from "../model/sources.js";
import type { RawHeapProfile } from "../raw/reader.js";
import { type Attribution, sumAttributions } from "./attribution.js";
import { BinaryFrames, type HeapBinary, identify } from "./binary-frames.js";
import { symbolizeDump } from "./dump-symbolizer.js";
import { mapBinaries } from "./mappings.js";

/** A raw profile with its addresses turned into frames. */
export interface SymbolizedHeapProfile {
  readonly profile: HeapProfile;
  readonly attribution: Attribution;
  /** The binaries that the process had loaded. */
  readonly binaries: readonly HeapBinary[];
}

/** Symbolizes raw profiles from DWARF. It remembers each address, so use one for all the profiles of some binaries. */
export class HeapSymbolizer {
  private readonly binaries: readonly BinaryFrames[];
  private readonly llvmRelease: number | undefined;

  /** `llvmRelease` picks the rule by which names are made canonical, and defaults to that of 18 and later. */
  constructor(binaries: readonly HeapBinary[], { llvmRelease }: { readonly llvmRelease?: number } = {}) {
    this.binaries = binaries.map((binary) => new BinaryFrames(binary, llvmRelease));
    this.llvmRelease = llvmRelease;
  }

  /** Adds up the dumps of a raw profile. Throws if the binaries are not the profile's, or place none of it. */
  symbolize(
    { dumps }: RawHeapProfile,
    { onProgress }: { readonly onProgress?: (done: number, total: number) => void } = {},
  ): SymbolizedHeapProfile {
    const total = dumps.reduce((count, dump) => count + dump.blocks.length, 0);
    const merger = new HeapMerger();
    const attributions: Attribution[] = [];
    const loaded = new Set<HeapBinary>();
    let done = 0;
    for (const dump of dumps) {
      const mappings = mapBinaries(dump, this.binaries);
      for (const mapping of mappings) if (mapping.loaded) loaded.add(mapping.loaded.frames.binary);
      const { profile, attribution } = symbolizeDump(dump, mappings, (fraction) =>
        onProgress?.(done + Math.floor(fraction * dump.blocks.length), total),
      );
      merger.add(profile);
      attributions.push(attribution);
      done += dump.blocks.length;
    }
    const profile = merger.finish();
    if (total > 0 && profile.contexts.length === 0) throw nothingPlaced([...loaded]);
    return { profile, attribution: sumAttributions(attributions), binaries: [...loaded] };
  }

  /**
   * The profile with a name, file and line for each frame whose function one of the binaries defines. A name that is
   * defined in several places gets no file or line.
   */
  nameFrames(profile: HeapProfile): HeapProfile {
    const { frames } = profile;
    const rows = new U64Index();
    const starts: FrameSource[] = [];
    const namesakes = new Set<number>();
    for (const { binary } of this.binaries) {
      for (const { name: fullName, declFile, declLine } of binary.dwarf.functions()) {
        const { name, guidLow, guidHigh } = identify(fullName, this.llvmRelease);
        const start = { name, file: declFile || undefined, line: declLine };
        const row = rows.add(guidLow, guidHigh, starts.length);
        if (row === starts.length) starts.push(start);
        else if (areDifferentPlaces(starts[row], start)) namesakes.add(row);
      }
    }
    const guids = halvesOf(frames.guid);
    const source = frames.source.map((known, frame) => {
      const row = rows.get(guids[2 * frame], guids[2 * frame + 1]);
      if (row < 0 || known?.file !== undefined) return known;
      const { name, file, line = 0 } = starts[row];
      return namesakes.has(row) ? { name } : { name, file, line: (line + frames.lineOffset[frame]) >>> 0 };
    });
    return { ...profile, frames: { ...frames, source } };
  }
}

/**
 * Whether most frames give their line in the file, not in their function, as when the program was built with `-gmlt`
 * but not `-fdebug-info-for-profiling`. clang matches no hint to such frames. Only frames with a source can tell.
 */
export function hasAbsoluteLines({ frames }: HeapProfile): boolean {
  const placed = frames.source.filter((source) => source?.line);
  const absolute = frames.source.filter((source, row) => source?.line && source.line === frames.lineOffset[row]);
  return 2 * absolute.length > placed.length;
}

function nothingPlaced(binaries: readonly HeapBinary[]): FormatError {
  return new FormatError({
    code: "missing",
    message: `no allocation's call stack has a function in the debug info of ${binaries.map(({ name }) => name).join(" or ")}`,
    remedy:
      "Build with `-gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer`, and give every binary that was built so.",
  });
}
