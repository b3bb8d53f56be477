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

/** The source of each frame. A frame that turns out to stand for several places keeps only its name. */
export class FrameSources {
  private readonly sources: (FrameSource | undefined)[] = [];
  private readonly ofSeveralPlaces = new Set<number>();

  /** A new frame must be the next one. */
  add(frame: number, source: FrameSource | undefined): void {
    const known = this.sources[frame];
    if (frame === this.sources.length) {
      this.sources.push(source);
    } else if (source && known?.file === undefined) {
      if (!this.ofSeveralPlaces.has(frame)) this.sources[frame] = source;
    } else if (source && known && areDifferentPlaces(known, source)) {
      this.sources[frame] = { name: known.name };
      this.ofSeveralPlaces.add(frame);
    }
  }

  list(): (FrameSource | undefined)[] {
    return this.sources.slice();
  }
}
