export { results } from "./columns";
export { hashFrames, packFrames } from "./frame-ids";
export { buildFrames, numberAddresses, selectLocations, setAnswers, unplacedLocations } from "./frames";
export { buildRadixTree } from "./radix-tree";
export { readRawTables } from "./raw-tables";
export { writeRecordData } from "./record-data";
export { buildRecords } from "./records";
