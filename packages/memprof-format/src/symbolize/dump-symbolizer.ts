import { halvesOf, U64Index } from "@profkit/primitives";
import { EMPTY_STACK, type HeapProfile } from "../model/heap-profile.js";
import { selectRows } from "../model/mem-info.js";
import { ProfileBuilder } from "../model/profile-builder.js";
import type { RawDump } from "../raw/reader.js";
import { type Attribution, type AttributionGap, sumAttributions } from "./attribution.js";
import type { Mapping } from "./mappings.js";

type Gap = Pick<AttributionGap, "reason" | "binary">;

/** One distinct address of a dump. */
interface Location {
  /** Its inline chain as rows of the frame table, innermost first. Empty if the address is dropped. */
  readonly frames: readonly number[];
  /** Why it is dropped, unless it is the runtime's own. */
  readonly gap: Gap | undefined;
  /** The functions from this place in `frames` on list the address as a call site. */
  listedFrom: number;
}

const NO_STACK: Gap = { reason: "no-stack", binary: undefined };
const PROGRESS_STEP = 1024;

/** Turns the addresses of one dump into frames and records, in the order that LLVM gives them. */
export class DumpSymbolizer {
  private readonly builder = new ProfileBuilder();
  private readonly dump: RawDump;
  private readonly mappings: readonly Mapping[];
  private readonly addressHalves: Uint32Array;
  private readonly locationRows = new U64Index();
  private readonly locations: Location[] = [];
  /** The stack that a location makes on top of another stack. */
  private readonly steps = new U64Index();
  /** The locations of the current block that have frames, innermost first. */
  private readonly path: number[] = [];
  private readonly callSites: { owner: number; location: Location }[] = [];
  private readonly gaps: AttributionGap[] = [];

  constructor(dump: RawDump, mappings: readonly Mapping[]) {
    this.dump = dump;
    this.mappings = mappings;
    this.addressHalves = halvesOf(dump.stacks.addresses);
  }

  run(onBlock: (done: number) => void): { profile: HeapProfile; attribution: Attribution } {
    const { builder } = this;
    const { blocks } = this.dump;
    const kept: number[] = [];
    const stacks: number[] = [];
    const histograms = new Map<number, BigUint64Array>();
    for (let block = 0; block < blocks.length; block++) {
      if (block % PROGRESS_STEP === 0) onBlock(block);
      const depth = this.tracePath(block);
      if (depth === 0) continue;
      const context = kept.push(block) - 1;
      stacks.push(this.stackOfPath(depth));
      for (const frame of this.locations[this.path[0]].frames) {
        builder.addAllocSite(builder.record(builder.functionOf(frame)), context);
      }
      const cells = blocks.histograms.get(block);
      if (cells) histograms.set(context, cells);
    }
    for (const { owner, location } of this.callSites) {
      builder.addCallSite(builder.record(owner), builder.stackOf(location.frames));
    }
    const fields = kept.length === blocks.length ? blocks.fields : selectRows(blocks.fields, kept);
    const profile = builder.finish({ length: kept.length, stack: new Uint32Array(stacks), fields, histograms });
    const [allocations, bytes] = [sum(blocks.fields.AllocCount), sum(blocks.fields.TotalSize)];
    return { profile, attribution: sumAttributions([{ allocations, bytes, gaps: this.gaps }]) };
  }

  /** Fills `path` for a block and returns its length. */
  private tracePath(block: number): number {
    const { addressHalves, locations, path } = this;
    const { start } = this.dump.stacks;
    const stack = this.dump.blocks.stack[block];
    let depth = 0;
    let gap: Gap | undefined;
    for (let at = start[stack], end = start[stack + 1]; at < end; at++) {
      const row = this.locate(addressHalves[2 * at] | 0, addressHalves[2 * at + 1] | 0);
      const location = locations[row];
      if (location.frames.length === 0) {
        // The first address is always in the runtime's allocator.
        if (depth === 0 && at > start[stack]) gap ??= location.gap;
        continue;
      }
      // The innermost frame of all is the allocation itself, not a call site.
      const firstCaller = depth === 0 ? 1 : 0;
      if (location.listedFrom > firstCaller) this.listCallSite(location, firstCaller);
      path[depth++] = row;
    }
    if (gap || depth === 0) this.noteGap(block, gap ?? NO_STACK, depth === 0 ? "lost" : "moved");
    return depth;
  }

  private stackOfPath(depth: number): number {
    const { path, steps } = this;
    let stack = EMPTY_STACK;
    for (let i = depth - 1; i >= 0; i--) {
      const known = steps.get(path[i], stack);
      stack =
        known >= 0 ? known : steps.add(path[i], stack, this.builder.stackOf(this.locations[path[i]].frames, stack));
    }
    return stack;
  }

  private locate(low: number, high: number): number {
    const known = this.locationRows.get(low, high);
    if (known >= 0) return known;
    return this.locationRows.add(
      low,
      high,
      this.locations.push(this.resolve((high >>> 0) * 2 ** 32 + (low >>> 0))) - 1,
    );
  }

  private resolve(address: number): Location {
    const { builder } = this;
    const dropped = (gap?: Gap): Location => ({ frames: [], gap, listedFrom: 0 });
    const mapping = this.mappings.find(({ start, end }) => start <= address && address <= end);
    if (!mapping?.loaded) return dropped({ reason: mapping ? "no-binary" : "unmapped", binary: mapping?.buildId });
    const chain = mapping.loaded.frames.at(address - mapping.loaded.bias);
    if (chain === "runtime") return dropped();
    if (chain === "no-debug-info") return dropped({ reason: chain, binary: mapping.loaded.frames.binary.name });
    const frames = chain.map(({ owner, lineOffset, column, source }, index) =>
      builder.frame(
        builder.function(owner.guidLow, owner.guidHigh),
        lineOffset,
        column,
        index < chain.length - 1,
        source,
      ),
    );
    return { frames, gap: undefined, listedFrom: frames.length };
  }

  // A function lists an address once, even if it is in the inline chain twice.
  private listCallSite(location: Location, from: number): void {
    const owners = location.frames.map((frame) => this.builder.functionOf(frame));
    for (let i = from; i < location.listedFrom; i++) {
      const owner = owners[i];
      if (owners.indexOf(owner, from) === i && !owners.includes(owner, location.listedFrom)) {
        this.callSites.push({ owner, location });
      }
    }
    location.listedFrom = from;
  }

  private noteGap(block: number, gap: Gap, fate: AttributionGap["fate"]): void {
    const { AllocCount, TotalSize } = this.dump.blocks.fields;
    this.gaps.push({ ...gap, fate, allocations: AllocCount?.[block] ?? 0n, bytes: TotalSize?.[block] ?? 0n });
  }
}

function sum(column: BigUint64Array | undefined): bigint {
  return column?.reduce((total, value) => total + value, 0n) ?? 0n;
}
