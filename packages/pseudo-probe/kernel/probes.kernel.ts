export { decodeRecord, setNodeColumns } from "./decode";
export {
  descriptorsEnd,
  findDescriptors,
  foundDescriptors,
  packNames,
  startDescriptors,
  wantDescriptors,
} from "./descriptors";
export { functionCount, startFunctions } from "./functions";
export { setEncoding } from "./input";
export { setProbeColumns, sortRows } from "./rows";
export { hasDiscriminators, scannedEnd, scannedRows, scanRecords, startScan } from "./scan";
