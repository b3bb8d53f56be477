import { FormatError, partitionPoint } from "@profkit/primitives";
import { type ProbeMap, ProbeType, probeDistances } from "@profkit/pseudo-probe";
import { MAX_INLINE_DEPTH } from "@profkit/sample-format";
import type { Code } from "./code.js";
import type { FunctionRange } from "./functions.js";
import { type Groups, groupRows } from "./groups.js";
import type { Image } from "./image.js";
import { checkLine, compareSites, lineOf, type Site, siteOf } from "./site.js";

/** One copy of a function's code: a top-level probe record, or one that is inlined into another. */
export interface Scope {
  readonly name: string;
  readonly checksum: bigint;
  /** `undefined` for a top-level record. */
  readonly inlinedInto: Scope | undefined;
  /** The same, but also `undefined` for an inlinee whose call had no probe, as it then has no place in its caller's profile. */
  readonly parent: Scope | undefined;
  /** Whether it is, or is inside, such an inlinee. Its outer callers are then of no use either. */
  readonly isDetached: boolean;
  /** The call of `inlinedInto` that it stands for. */
  readonly callSite: Site;
  /** Its node in the inline tree. */
  readonly node: number;
}

/** The probe of a call. */
export interface CallProbe {
  readonly scope: Scope;
  readonly site: Site;
}

// What becomes of a node's probes.
const [KEPT, UNDESCRIBED, UNWANTED] = [0, 1, 2];

/** The decoded probes of the sampled functions. Those that lie at an instruction are in columns, by rising offset. */
export class Probes {
  length = 0;
  readonly offset: Int32Array;
  readonly node: Uint32Array;
  readonly site: Site[] = [];
  readonly isCall: Uint8Array;
  readonly tree: ProbeMap["tree"];
  /** By the tree's `function`. */
  readonly names: readonly string[];
  readonly checksums: readonly (bigint | undefined)[];
  /** The functions whose probes are left out for want of a descriptor, and so of a checksum. */
  readonly undescribed = new Set<string>();
  /** The share of all probes that `isWanted` left out. */
  readonly unwantedShare: number;
  private readonly map: ProbeMap;
  private readonly fates: Uint8Array;
  private readonly callRows = new Map<number, number>();
  private readonly aliases = new Map<FunctionRange, string>();
  // Most scopes never run, so these are made when they are asked for.
  private readonly scopes = new Map<number, Scope>();
  private readonly calls = new Map<number, CallProbe>();
  private readonly sites = new Map<Scope, readonly Site[]>();
  private rowsByNode: Groups | undefined;

  /** `isWanted` is given the name of each top-level record. */
  constructor(map: ProbeMap, image: Image, code: Code, isWanted: (name: string) => boolean) {
    const { functions, addressedLength } = map;
    this.map = map;
    this.tree = map.tree;
    this.names = Array.from({ length: functions.length }, (_, row) => functions.name(row));
    this.checksums = this.names.map((_, row) => functions.checksum(row));
    this.fates = this.judgeNodes(isWanted);
    this.offset = new Int32Array(addressedLength);
    this.node = new Uint32Array(addressedLength);
    this.isCall = new Uint8Array(addressedLength);
    const offsets = probeDistances(map, image.base);
    let unwantedCount = 0;
    for (let row = 0; row < addressedLength; row++) {
      const fate = this.fates[map.node[row]];
      if (fate === KEPT) this.add(row, offsets[row], code);
      else if (fate === UNWANTED) unwantedCount++;
    }
    this.unwantedShare = unwantedCount / Math.max(addressedLength, 1);
  }

  /** The first row at or after an offset. */
  firstFrom(offset: number): number {
    const offsets = this.offset;
    return partitionPoint(this.length, (row) => offsets[row] < offset);
  }

  /** The row of the probe of a call. */
  callRowAt(offset: number): number | undefined {
    return this.callRows.get(offset);
  }

  callAt(offset: number): CallProbe | undefined {
    let call = this.calls.get(offset);
    const row = call ? undefined : this.callRows.get(offset);
    if (row !== undefined) {
      call = { scope: this.scopeOf(this.node[row]), site: siteOf(lineOf(this.site[row]), 0) };
      this.calls.set(offset, call);
    }
    return call;
  }

  scopeOf(node: number): Scope {
    let scope = this.scopes.get(node);
    if (!scope) {
      const { tree } = this;
      const outer = tree.parent[node] >= 0 ? this.scopeOf(tree.parent[node]) : undefined;
      const callIndex = tree.callIndex[node];
      scope = {
        name: this.names[tree.function[node]],
        checksum: this.checksums[tree.function[node]] as bigint,
        inlinedInto: outer,
        parent: callIndex === 0 ? undefined : outer,
        isDetached: outer !== undefined && (callIndex === 0 || outer.isDetached),
        callSite: siteOf(callIndex, 0),
        node,
      };
      this.scopes.set(node, scope);
    }
    return scope;
  }

  /** Those with a probe, at an instruction or not. Parents come before their inlinees. */
  probedScopes(): Scope[] {
    const { starts } = this.groups();
    const scopes: Scope[] = [];
    for (let node = 0; node < this.tree.length; node++) {
      if (this.fates[node] === KEPT && starts[node] < starts[node + 1]) scopes.push(this.scopeOf(node));
    }
    return scopes;
  }

  /** The sites of a scope's probes, each once and in rising order. */
  sitesOf(scope: Scope): readonly Site[] {
    let sites = this.sites.get(scope);
    if (!sites) {
      const { starts, rows } = this.groups();
      const all: Site[] = [];
      for (let at = starts[scope.node]; at < starts[scope.node + 1]; at++) all.push(this.siteAt(rows[at]));
      sites = all.sort(compareSites).filter((site, at) => at === 0 || all[at - 1] !== site);
      this.sites.set(scope, sites);
    }
    return sites;
  }

  /** Of a function's aliases, the one that it was compiled as. */
  nameOf(range: FunctionRange): string {
    const { names, start, end } = range;
    if (names.length === 1) return names[0];
    let name = this.aliases.get(range);
    for (let row = this.firstFrom(start); name === undefined && row < this.length && this.offset[row] < end; row++) {
      const own = this.names[this.tree.function[this.node[row]]];
      if (this.tree.parent[this.node[row]] < 0 && names.includes(own)) name = own;
    }
    name ??= names[0];
    this.aliases.set(range, name);
    return name;
  }

  private groups(): Groups {
    this.rowsByNode ??= groupRows(this.map.node.subarray(0, this.map.addressedLength), this.tree.length);
    return this.rowsByNode;
  }

  private siteAt(mapRow: number): Site {
    return siteOf(this.map.index[mapRow], this.map.discriminator[mapRow]);
  }

  private add(mapRow: number, offset: number, code: Code): void {
    // The probe of an empty block can lie where no instruction begins.
    if (!code.isInstruction(offset)) return;
    const row = this.length++;
    const isCall = this.map.type[mapRow] !== ProbeType.Block;
    if (isCall && !this.callRows.has(offset)) this.callRows.set(offset, row);
    this.offset[row] = offset;
    this.node[row] = this.map.node[mapRow];
    this.isCall[row] = Number(isCall);
    this.site.push(this.siteAt(mapRow));
  }

  private judgeNodes(isWanted: (name: string) => boolean): Uint8Array {
    const { tree, names, checksums } = this;
    const fates = new Uint8Array(tree.length);
    const depths = new Uint16Array(tree.length);
    for (let node = 0; node < tree.length; node++) {
      const parent = tree.parent[node];
      const owner = tree.function[node];
      depths[node] = parent < 0 ? 0 : depths[parent] + 1;
      if (depths[node] > MAX_INLINE_DEPTH)
        throw new FormatError({ code: "limit", message: `inlinees nest more than ${MAX_INLINE_DEPTH} deep` });
      const inherited = parent >= 0 ? fates[parent] : isWanted(names[owner]) ? KEPT : UNWANTED;
      if (checksums[owner] === undefined) this.undescribed.add(names[owner]);
      fates[node] = inherited === KEPT && checksums[owner] === undefined ? UNDESCRIBED : inherited;
      if (fates[node] === KEPT) checkLine(tree.callIndex[node]);
    }
    return fates;
  }
}
