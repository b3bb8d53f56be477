// Reads sample profiles into rows, adds those up, and writes them in the binary forms.
import { beginBinary, clearBinary } from "./binary";
import { clearInput, inputEnd, inputStart } from "./input";
import { clearNames, intern } from "./names";
import { functionCount, resetProgress } from "./progress";
import { beginRows, clearRows, rowCount, rows, traits } from "./rows";
import { clearSum, sumCount, sums } from "./sum";

export {
  beginSection,
  readAllMetadata,
  readContexts,
  readFunctions,
  readHashes,
  readNames,
  readSymbols,
} from "./binary";
export { openInput } from "./input";
export { nameLength, nameStart } from "./names";
export { appendRow, reserveRows, setMetadata } from "./rows";
export { addRows, findSeveralChecksums, hashNamesOfSum, mayContradictItself } from "./sum";
export { summarize } from "./summary";
export { readText } from "./text";
export { beginWriting, writeAllMetadata, writeContexts, writeFunctions, writeNames, writeOffsets } from "./write";

/** Begins with no names, no sum, and nothing allocated. */
export function reset(): void {
  clearInput();
  clearRows();
  clearBinary();
  clearNames();
  clearSum();
}

export function beginProfile(reportsProgress: bool): void {
  beginRows();
  beginBinary();
  resetProgress(reportsProgress);
}

/** The number of the name that the input holds. */
export function internInput(): u32 {
  return intern(inputStart, inputEnd);
}

export function inputTraits(): u32 {
  return traits;
}

export function inputFunctions(): u32 {
  return functionCount;
}

export function addressOfRows(ofSum: bool): usize {
  return ofSum ? sums : rows;
}

export function countOfRows(ofSum: bool): u32 {
  return ofSum ? sumCount : rowCount;
}
