export { bucketCountFor, chainItems, headsByteLength } from "./hash-table";
export { digestWord, hashName, hashNames, hashStrings } from "./md5";
export { parsedValue, parseUnsigned } from "./numbers";
