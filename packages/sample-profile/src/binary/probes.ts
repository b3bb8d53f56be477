import { FormatError, partitionPoint } from "@profkit/primitives";
import { type ProbeMap, ProbeType } from "@profkit/pseudo-probe";
import { MAX_INLINE_DEPTH } from "@profkit/sample-format";
import type { Code } from "./code.js";
import type { FunctionRange } from "./functions.js";
import type { Image } from "./image.js";

/** One copy of a function's code: a top-level probe record, or one that is inlined into another. */
export interface Scope {
  readonly name: string;
  readonly checksum: bigint;
  /** `undefined` also for an inlinee whose call had no probe, as it then has no place in its caller's profile. */
  readonly parent: Scope | undefined;
  readonly isInlined: boolean;
  /** Whether it is, or is inside, such an inlinee. Its outer callers are then of no use either. */
  readonly isDetached: boolean;
  /** The index of the parent's call that was inlined. */
  readonly callIndex: number;
  readonly probes: ScopedProbe[];
}

export interface ScopedProbe {
  readonly scope: Scope;
  readonly index: number;
  readonly discriminator: number;
  readonly isCall: boolean;
}

export const ENTRY_INDEX = 1;

/** The decoded probes of the sampled functions, by code offset. */
export class Probes {
  /** The functions whose probes are left out for want of a descriptor, and so of a checksum. */
  readonly undescribed = new Set<string>();
  /** The share of all probes that `isWanted` left out. */
  readonly unwantedShare: number;
  private readonly placed: ScopedProbe[] = [];
  private readonly offsets: number[] = [];

  /** `isWanted` is given the name of each top-level record. */
  constructor(map: ProbeMap, image: Image, code: Code, isWanted: (name: string) => boolean) {
    const { scopes, unwanted } = this.makeScopes(map, isWanted);
    let unwantedCount = 0;
    for (let row = 0; row < map.addressedLength; row++) {
      const scope = scopes[map.node[row]];
      unwantedCount += unwanted[map.node[row]];
      if (!scope) continue;
      const probe = {
        scope,
        index: map.index[row],
        discriminator: map.discriminator[row],
        isCall: map.type[row] !== ProbeType.Block,
      };
      scope.probes.push(probe);
      // The probe of an empty block can lie where no instruction begins.
      const offset = image.offsetOfAddress(map.addressOf(row) as bigint);
      if (!code.isInstruction(offset)) continue;
      this.placed.push(probe);
      this.offsets.push(offset);
    }
    this.unwantedShare = unwantedCount / Math.max(map.addressedLength, 1);
  }

  /** The probes from `start` to `last`, both included. */
  between(start: number, last: number): ScopedProbe[] {
    const { offsets } = this;
    const firstFrom = (offset: number): number => partitionPoint(offsets.length, (row) => offsets[row] < offset);
    return this.placed.slice(firstFrom(start), firstFrom(last + 1));
  }

  callAt(offset: number): ScopedProbe | undefined {
    return this.between(offset, offset).find(({ isCall }) => isCall);
  }

  /** Of a function's aliases, the one that it was compiled as. */
  nameOf({ names, start, end }: FunctionRange): string {
    if (names.length === 1) return names[0];
    const own = this.between(start, end - 1).find(({ scope }) => !scope.isInlined && names.includes(scope.name));
    return own?.scope.name ?? names[0];
  }

  private makeScopes(
    { tree, functions }: ProbeMap,
    isWanted: (name: string) => boolean,
  ): { scopes: (Scope | undefined)[]; unwanted: Uint8Array } {
    const names = Array.from({ length: functions.length }, (_, row) => functions.name(row));
    const scopes: (Scope | undefined)[] = [];
    const unwanted = new Uint8Array(tree.length);
    const depths = new Uint16Array(tree.length);
    for (let node = 0; node < tree.length; node++) {
      const name = names[tree.function[node]];
      const checksum = functions.checksum(tree.function[node]);
      const isInlined = tree.parent[node] >= 0;
      const parent = isInlined ? scopes[tree.parent[node]] : undefined;
      if (isInlined) depths[node] = depths[tree.parent[node]] + 1;
      if (depths[node] > MAX_INLINE_DEPTH)
        throw new FormatError({ code: "limit", message: `inlinees nest more than ${MAX_INLINE_DEPTH} deep` });
      if (checksum === undefined) this.undescribed.add(name);
      unwanted[node] = isInlined ? unwanted[tree.parent[node]] : Number(!isWanted(name));
      const isUsable = checksum !== undefined && !unwanted[node] && (!isInlined || parent !== undefined);
      const callIndex = tree.callIndex[node];
      const isDetached = parent !== undefined && (callIndex === 0 || parent.isDetached);
      scopes.push(
        isUsable
          ? {
              name,
              checksum,
              parent: callIndex === 0 ? undefined : parent,
              isInlined,
              isDetached,
              callIndex,
              probes: [],
            }
          : undefined,
      );
    }
    return { scopes, unwanted };
  }
}
