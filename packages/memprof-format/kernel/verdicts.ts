// The hints that clang derives. It divides in 32-bit floats, which decides the cases at a threshold.
import { allocate } from "@profkit/primitives/kernel/heap";
import { COLD, HOT, NOT_COLD } from "../src/protocol";
import { get, getWide, give, newWideColumn, setWide } from "./columns";

/** The columns that the rules need, in the order of src/analysis/verdict.ts. An unknown one is at 0. */
@unmanaged
class Fields {
  allocCount: usize;
  totalLifetime: usize;
  totalDensity: usize;
  maxAccessCount: usize;
  minSize: usize;
  minLifetime: usize;
}

/** Gives a byte for each context, and returns their address. */
export function judgeContexts(
  address: usize,
  count: u32,
  byDensity: bool,
  coldDensity: f32,
  coldMilliseconds: f64,
  hotDensity: f64,
): usize {
  const fields = changetype<Fields>(address);
  const verdicts = allocate(count);
  for (let row: u32 = 0; row < count; row++) {
    const allocations = floatAt(fields.allocCount, row);
    // The runtime stores densities in hundredths.
    const density = floatAt(fields.totalDensity, row) / allocations / 100;
    const use = byDensity ? density : floatAt(fields.maxAccessCount, row) / floatAt(fields.minSize, row);
    const lifetime = byDensity ? floatAt(fields.totalLifetime, row) / allocations : floatAt(fields.minLifetime, row);
    const isCold = use < coldDensity && f64(lifetime) >= coldMilliseconds;
    store<u8>(verdicts + row, isCold ? COLD : f64(density) > hotDensity ? HOT : NOT_COLD);
  }
  give(verdicts, count);
  return verdicts;
}

/** An unknown field fails every comparison. */
function floatAt(column: usize, row: u32): f32 {
  return column === 0 ? f32.NaN : f32(getWide(column, row));
}

/** Gives, by verdict, how many contexts have it and the largest size of one. Of those with one stack the first counts. */
export function tallyVerdicts(
  verdicts: usize,
  sizes: usize,
  contextStacks: usize,
  stackCount: u32,
  sites: usize,
  siteCount: u32,
): void {
  const seen = allocate(stackCount);
  const tallies = newWideColumn(6);
  for (let site: u32 = 0; site < siteCount; site++) {
    const context = get(sites, site);
    if (load<u8>(seen + get(contextStacks, context)) !== 0) continue;
    store<u8>(seen + get(contextStacks, context), 1);
    const cell = 2 * u32(load<u8>(verdicts + context));
    setWide(tallies, cell, getWide(tallies, cell) + 1);
    if (sizes !== 0) setWide(tallies, cell + 1, max(getWide(tallies, cell + 1), getWide(sizes, context)));
  }
  give(tallies, 48);
}
