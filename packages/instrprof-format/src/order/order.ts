import { compareU64 } from "@profkit/primitives";
import type { InstrProfile, TemporalTrace } from "../profile.js";
import { targetNamer } from "../target-names.js";
import { arrange, groupSizes, type Item } from "./bisection.js";

/** Options of {@link orderFunctions}. */
export interface OrderOptions {
  /** Keeps this many of the last traces aside, to judge the order by. It must be fewer than all. */
  readonly testTraceCount?: number;
}

/** A function's place in a {@link FunctionOrder}. */
export interface OrderedFunction {
  readonly nameHash: bigint;
  /** Absent if the profile has only the hash. */
  readonly symbol?: string;
  /** The source file of a local function. */
  readonly file?: string;
}

/** An order of functions for the linker. */
export interface FunctionOrder {
  readonly functions: readonly OrderedFunction[];
  /** With test traces: over each of their steps, the sum of the pages touched so far, at 32 functions a page. */
  readonly pageFaultArea?: number;
}

interface Traced extends Item {
  readonly nameHash: bigint;
}

const FUNCTIONS_A_PAGE = 32;

/** Orders the functions of a profile's temporal traces so that start-up touches few pages, as `llvm-profdata order` does. */
export function orderFunctions(profile: InstrProfile, { testTraceCount = 0 }: OrderOptions = {}): FunctionOrder {
  const { traces } = profile;
  if (testTraceCount !== 0 && !(testTraceCount > 0 && testTraceCount < traces.length)) {
    throw new RangeError(`testTraceCount must be fewer than the profile's ${traces.length} traces`);
  }
  const { items, groupCount } = groupByStage(traces.slice(0, traces.length - testTraceCount));
  const hashes = arrange(items, groupCount).map(({ nameHash }) => nameHash);
  const nameOf = targetNamer(profile);
  return {
    functions: hashes.map((nameHash) => ({ nameHash, ...splitName(nameOf(nameHash)) })),
    pageFaultArea: testTraceCount > 0 ? pageFaultArea(hashes, traces.slice(-testTraceCount)) : undefined,
  };
}

/** A trace's first 1, 2, 4, 8... functions each make a group, and so do all of them. Items come by their earliest step. */
function groupByStage(traces: readonly TemporalTrace[]): { items: Traced[]; groupCount: number } {
  const seen = new Map<bigint, { nameHash: bigint; earliest: number; groups: number[] }>();
  let groupCount = 0;
  for (const { nameHashes } of traces) {
    const first = groupCount;
    groupCount += stageOf(Math.max(nameHashes.length - 1, 0)) + 1;
    nameHashes.forEach((nameHash, step) => {
      const entry = seen.get(nameHash) ?? { nameHash, earliest: step, groups: [] };
      seen.set(nameHash, entry);
      entry.earliest = Math.min(entry.earliest, step);
      if (entry.groups.at(-1) === groupCount - 1) return;
      for (let group = first + stageOf(step); group < groupCount; group++) entry.groups.push(group);
    });
  }
  const items = [...seen.values()]
    .sort((a, b) => a.earliest - b.earliest || compareU64(a.nameHash, b.nameHash))
    .map(({ nameHash, groups }) => ({ nameHash, groups: new Uint32Array(groups) }));
  // A group of most functions says little about which belong together.
  const sizes = groupSizes(items, groupCount);
  for (const item of items) item.groups = item.groups.filter((group) => 2 * sizes[group] <= items.length);
  return { items, groupCount };
}

function stageOf(step: number): number {
  return 32 - Math.clz32(step);
}

function splitName(name: string | undefined): Pick<OrderedFunction, "symbol" | "file"> {
  const [, file, symbol = name] = /^([^;]*);(.+)$/s.exec(name ?? "") ?? [];
  return { symbol, file: file || undefined };
}

function pageFaultArea(order: readonly bigint[], traces: readonly TemporalTrace[]): number {
  const pages = new Map(order.map((nameHash, place) => [nameHash, Math.floor(place / FUNCTIONS_A_PAGE)]));
  let area = 0;
  for (const { nameHashes } of traces) {
    const touched = new Set<number>();
    for (const nameHash of nameHashes) {
      const page = pages.get(nameHash);
      if (page !== undefined) area += touched.add(page).size;
    }
  }
  return area;
}
