import { FormatError, partitionPoint } from "@profkit/primitives";
import { type ProbeMap, ProbeType } from "@profkit/pseudo-probe";
import { MAX_INLINE_DEPTH } from "@profkit/sample-format";
import type { Code } from "./code.js";
import type { FunctionRange } from "./functions.js";
import type { Image } from "./image.js";
import { compareSites, type Site, siteOf } from "./site.js";

/** One copy of a function's code: a top-level probe record, or one that is inlined into another. */
export interface Scope {
  readonly name: string;
  readonly checksum: bigint;
  /** `undefined` also for an inlinee whose call had no probe, as it then has no place in its caller's profile. */
  readonly parent: Scope | undefined;
  readonly isInlined: boolean;
  /** Whether it is, or is inside, such an inlinee. Its outer callers are then of no use either. */
  readonly isDetached: boolean;
  /** The parent's call that was inlined. */
  readonly callSite: Site;
  /** Those of its probes, in no order until `sitesOf` has been called. */
  sites: Site[];
  isSorted: boolean;
}

/** The probe of a call. */
export interface CallProbe {
  readonly scope: Scope;
  readonly site: Site;
}

export const ENTRY_INDEX = 1;

/** The decoded probes of the sampled functions. Those that lie at an instruction are in columns, by rising offset. */
export class Probes {
  length = 0;
  readonly offset: Int32Array;
  readonly scope: Scope[] = [];
  readonly site: Site[] = [];
  readonly isCall: Uint8Array;
  /** The functions whose probes are left out for want of a descriptor, and so of a checksum. */
  readonly undescribed = new Set<string>();
  /** The share of all probes that `isWanted` left out. */
  readonly unwantedShare: number;
  /** Parents come before their inlinees. */
  readonly scopes: readonly Scope[];
  private readonly calls = new Map<number, CallProbe>();
  private readonly names = new Map<FunctionRange, string>();

  /** `isWanted` is given the name of each top-level record. */
  constructor(map: ProbeMap, image: Image, code: Code, isWanted: (name: string) => boolean) {
    const { scopes, unwanted } = this.makeScopes(map, isWanted);
    this.scopes = scopes.filter((scope) => scope !== undefined);
    this.offset = new Int32Array(map.addressedLength);
    this.isCall = new Uint8Array(map.addressedLength);
    let unwantedCount = 0;
    for (let row = 0; row < map.addressedLength; row++) {
      const scope = scopes[map.node[row]];
      if (scope) this.add(map, row, scope, image.offsetOfAddress(map.addressOf(row) as bigint), code);
      else unwantedCount += unwanted[map.node[row]];
    }
    this.unwantedShare = unwantedCount / Math.max(map.addressedLength, 1);
  }

  /** The first row at or after an offset. */
  firstFrom(offset: number): number {
    const offsets = this.offset;
    return partitionPoint(this.length, (row) => offsets[row] < offset);
  }

  callAt(offset: number): CallProbe | undefined {
    return this.calls.get(offset);
  }

  /** The sites of a scope's probes, each once and in rising order. */
  sitesOf(scope: Scope): readonly Site[] {
    if (!scope.isSorted)
      scope.sites = scope.sites.sort(compareSites).filter((site, at, all) => at === 0 || all[at - 1] !== site);
    scope.isSorted = true;
    return scope.sites;
  }

  /** Of a function's aliases, the one that it was compiled as. */
  nameOf(range: FunctionRange): string {
    const { names, start, end } = range;
    if (names.length === 1) return names[0];
    const scopes = (): Scope[] => this.scope.slice(this.firstFrom(start), this.firstFrom(end));
    const name =
      this.names.get(range) ??
      scopes().find(({ isInlined, name }) => !isInlined && names.includes(name))?.name ??
      names[0];
    this.names.set(range, name);
    return name;
  }

  private add(map: ProbeMap, row: number, scope: Scope, offset: number, code: Code): void {
    const site = siteOf(map.index[row], map.discriminator[row]);
    scope.sites.push(site);
    // The probe of an empty block can lie where no instruction begins.
    if (!code.isInstruction(offset)) return;
    const isCall = map.type[row] !== ProbeType.Block;
    if (isCall && !this.calls.has(offset)) this.calls.set(offset, { scope, site: siteOf(map.index[row], 0) });
    this.offset[this.length] = offset;
    this.isCall[this.length++] = Number(isCall);
    this.scope.push(scope);
    this.site.push(site);
  }

  private makeScopes(
    { tree, functions }: ProbeMap,
    isWanted: (name: string) => boolean,
  ): { scopes: (Scope | undefined)[]; unwanted: Uint8Array } {
    const names = Array.from({ length: functions.length }, (_, row) => functions.name(row));
    const checksums = names.map((_, row) => functions.checksum(row));
    const scopes: (Scope | undefined)[] = [];
    const unwanted = new Uint8Array(tree.length);
    const depths = new Uint16Array(tree.length);
    for (let node = 0; node < tree.length; node++) {
      const name = names[tree.function[node]];
      const checksum = checksums[tree.function[node]];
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
              callSite: siteOf(callIndex, 0),
              sites: [],
              isSorted: false,
            }
          : undefined,
      );
    }
    return { scopes, unwanted };
  }
}
