import { Arena, Vector } from "./vector";

export { forgetBlocks } from "./blocks";
export { beginIndexed, countItemsRead, hasUniformity, readBuckets, readRecords } from "./indexed-reader";
export { beginBuckets, placeBuckets, writeBuckets } from "./indexed-writer";
export { beginInput } from "./input";
export { beginListing, listCounts, listHead, listPlainRows } from "./listing";
export { bytesOfNames, expectNames, learnAppendedNames, learnJoinedNames, nameRows, newNameTable } from "./names";
export { makePlan, tableFits } from "./plan";
export { rankedRows } from "./ranking";
export { countOrphans, declaresSites, hasLongHash, leadOf, readCounters, settleLayout } from "./raw-layout";
export { decodeRecords, sameRecords } from "./raw-records";
export { nameCallTargets, nameVtables, noValues, readValues } from "./raw-values";
export { summarizeRows } from "./summary";
export { newRunOf, newTable, sortedRows } from "./table";
export { addTable, forgetBitmaps, functionsOf, newTotals, totalsAsTable } from "./totals";
export { newArena } from "./vector";

export function freeArena(arena: Arena): void {
  arena.free();
}

export function newVector(arena: Arena): Vector {
  return arena.vector();
}

/** Keeps a vector's first bytes and appends room for others. Returns that room's address. */
export function resizeVector(vector: Vector, keptBytes: usize, addedBytes: f64): usize {
  vector.byteLength = keptBytes;
  return vector.extend(u64(addedBytes));
}
