export { bucketCountFor } from "@profkit/llvm-support/kernel/hash-table";
export { results } from "./columns";
export { hashFrames, packFrames } from "./frame-ids";
export {
  beginFrames,
  buildFrames,
  giveLocations,
  numberAddresses,
  selectLocations,
  setAnswers,
  unplacedLocations,
} from "./frames";
export { sumGaps } from "./gaps";
export { buildRadixTree } from "./radix-tree";
export { giveBlockFields, readBlockTable, readStackTable } from "./raw-tables";
export { beginRecordTable, countFilledBuckets, packField, packStackIndexes, writeRecords } from "./record-table";
export { buildRecords } from "./records";
export {
  addContexts,
  addStacks,
  beginTotals,
  giveField,
  giveTotals,
  pairContexts,
  roomForInput,
  setFieldCount,
} from "./totals";
export { judgeContexts, tallyVerdicts } from "./verdicts";
