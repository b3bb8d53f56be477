export { results } from "./columns";
export { hashFrames, packFrames } from "./frame-ids";
export { buildFrames, numberAddresses, selectLocations, setAnswers, unplacedLocations } from "./frames";
export { buildRadixTree } from "./radix-tree";
export { giveAddresses, giveBlockFields, readRawTables } from "./raw-tables";
export { beginRecordTable, packField, writeRecords } from "./record-table";
export { buildRecords } from "./records";
export { addContexts, addStacks, beginTotals, giveField, giveTotals, pairContexts, roomForInput } from "./totals";
export { judgeContexts, tallyVerdicts } from "./verdicts";
