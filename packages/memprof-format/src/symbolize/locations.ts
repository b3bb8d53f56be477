import { halvesOf, U64Index } from "@profkit/primitives";
import type { ProfileBuilder } from "../model/profile-builder.js";
import type { AttributionGap } from "./attribution.js";
import { type Mapping, mappingAt } from "./mappings.js";

/** Why an address has no frames. */
export type Gap = Pick<AttributionGap, "reason" | "binary">;

/** The distinct addresses of a dump, symbolized. */
export interface Locations {
  /** For each address of the dump's stacks, its location. */
  readonly ofAddress: Uint32Array;
  /** Location `i` has the inline chain from `start[i]` up to `start[i + 1]` in `frames`, innermost first. */
  readonly start: Uint32Array;
  readonly frames: Uint32Array;
  /** Why a location has no frames, unless it is the runtime's own. Locations with one cause share the object. */
  readonly gaps: ReadonlyMap<number, Gap>;
}

const UNMAPPED: Gap = { reason: "unmapped", binary: undefined };
const PROGRESS_STEP = 256;

/** Adds the frames of a dump's addresses to `builder`. `onProgress` is given the fraction that is done. */
export function symbolizeAddresses(
  addresses: BigUint64Array,
  mappings: readonly Mapping[],
  builder: ProfileBuilder,
  onProgress: (fraction: number) => void,
): Locations {
  const { ofAddress, distinct } = numberAddresses(halvesOf(addresses));
  const start = new Uint32Array(distinct.length + 1);
  const frames: number[] = [];
  const gaps = new Map<number, Gap>();
  for (let location = 0; location < distinct.length; location++) {
    if (location % PROGRESS_STEP === 0) onProgress(location / distinct.length);
    const gap = addFrames(distinct[location], mappings, builder, frames);
    if (gap) gaps.set(location, gap);
    start[location + 1] = frames.length;
  }
  return { ofAddress, start, frames: new Uint32Array(frames), gaps };
}

function numberAddresses(halves: Uint32Array): { ofAddress: Uint32Array; distinct: number[] } {
  const words = new Int32Array(halves.buffer, halves.byteOffset, halves.length);
  const ofAddress = new Uint32Array(halves.length / 2);
  const distinct: number[] = [];
  const rows = new U64Index();
  for (let i = 0; i < ofAddress.length; i++) {
    ofAddress[i] = rows.add(words[2 * i], words[2 * i + 1], distinct.length);
    if (ofAddress[i] === distinct.length) distinct.push(halves[2 * i + 1] * 2 ** 32 + halves[2 * i]);
  }
  return { ofAddress, distinct };
}

function addFrames(
  address: number,
  mappings: readonly Mapping[],
  builder: ProfileBuilder,
  frames: number[],
): Gap | undefined {
  const mapping = mappingAt(mappings, address);
  if (!mapping?.loaded) return mapping?.gap ?? UNMAPPED;
  const chain = mapping.loaded.frames.at(address - mapping.loaded.bias);
  if (chain === "runtime") return undefined;
  if (chain === "no-debug-info") return mapping.gap;
  for (let i = 0; i < chain.length; i++) {
    const { owner, lineOffset, column, source } = chain[i];
    const isInline = i < chain.length - 1;
    frames.push(builder.frame(builder.function(owner.guidLow, owner.guidHigh), lineOffset, column, isInline, source));
  }
  return undefined;
}
