import { FormatError, halvesOf, toHex, U64Index } from "@profkit/primitives";
import { HeapMerger } from "../merger.js";
import type { FrameSource, HeapProfile } from "../model/heap-profile.js";
import { areDifferentPlaces } from "../model/sources.js";
import type { RawHeapProfile } from "../raw/reader.js";
import { type Attribution, sumAttributions } from "./attribution.js";
import { BinaryFrames, type HeapBinary, identify, SourceNames } from "./binary-frames.js";
import { symbolizeDump } from "./dump-symbolizer.js";
import { mapBinaries } from "./mappings.js";

/** A raw profile with its addresses turned into frames. */
export interface SymbolizedHeapProfile {
  readonly profile: HeapProfile;
  readonly attribution: Attribution;
  /** The binaries that the process had loaded. */
  readonly binaries: readonly HeapBinary[];
}

/** Options of a {@link HeapSymbolizer}. */
export interface HeapSymbolizerOptions {
  /** Picks the rule by which names are made canonical. Defaults to that of 18 and later. */
  readonly llvmRelease?: number;
  /**
   * Leaves no allocation out: code with no debug info gets frames from symbols, or from its library and offset. That is
   * for people. clang matches no such frame, so do not write the result for it.
   */
  readonly everyByte?: boolean;
  /** Asked, once an id, for each build id that a profile lists and none of the binaries has. */
  findBinary?(buildId: Uint8Array): HeapBinary | undefined;
}

/** Symbolizes raw profiles from DWARF. It remembers what it has read, so use one for all the profiles of some binaries. */
export class HeapSymbolizer {
  private readonly given: readonly BinaryFrames[];
  private readonly found = new Map<string, BinaryFrames | undefined>();
  private readonly names = new SourceNames();
  private readonly options: HeapSymbolizerOptions;

  constructor(binaries: readonly HeapBinary[], options: HeapSymbolizerOptions = {}) {
    this.options = options;
    this.given = binaries.map((binary) => this.framesOf(binary));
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
      const mappings = mapBinaries(dump, this.given, (buildId) => this.find(buildId));
      for (const mapping of mappings) if (mapping.frames) loaded.add(mapping.frames.binary);
      const { profile, attribution } = symbolizeDump(dump, mappings, {
        names: this.names,
        everyByte: this.options.everyByte ?? false,
        onProgress: (fraction) => onProgress?.(done + Math.floor(fraction * dump.blocks.length), total),
      });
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
    for (const binary of [...this.given, ...[...this.found.values()].flatMap((each) => each ?? [])]) {
      const functions = binary.definedFunctions();
      const { names, guids } = identify(functions, this.options.llvmRelease);
      const halves = halvesOf(guids);
      for (const [index, { declFile, declLine }] of functions.entries()) {
        const start = { name: names[index], file: declFile || undefined, line: declLine };
        const row = rows.add(halves[2 * index], halves[2 * index + 1], starts.length);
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

  private framesOf(binary: HeapBinary): BinaryFrames {
    return new BinaryFrames(binary, this.names, this.options.llvmRelease);
  }

  private find(buildId: Uint8Array): BinaryFrames | undefined {
    const key = toHex(buildId);
    if (!this.found.has(key)) {
      const binary = this.options.findBinary?.(buildId);
      this.found.set(key, binary && this.framesOf(binary));
    }
    return this.found.get(key);
  }
}

/**
 * Whether most frames give their line in the file, not in their function, as when the program was built with `-gmlt`
 * but not `-fdebug-info-for-profiling`. clang matches no hint to such frames. Only frames with a source can tell.
 */
export function hasAbsoluteLines({ frames }: HeapProfile): boolean {
  let lead = 0;
  for (let row = 0; row < frames.length; row++) {
    const line = frames.source[row]?.line;
    if (line) lead += line === frames.lineOffset[row] ? 1 : -1;
  }
  return lead > 0;
}

function nothingPlaced(binaries: readonly HeapBinary[]): FormatError {
  return new FormatError({
    code: "missing",
    message: `no allocation's call stack has a function in the debug info of ${binaries.map(({ name }) => name).join(" or ")}`,
    remedy:
      "Build with `-gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer`, and give every binary that was built so.",
  });
}
