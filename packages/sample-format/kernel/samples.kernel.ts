// Reads sample profiles into rows, and adds those up.
import { beginBinary, clearBinary } from "./binary";
import { clearInput, inputEnd, inputStart } from "./input";
import { clearNames, intern } from "./names";
import { functionCount, resetProgress } from "./progress";
import { beginRows, clearRows, rowCount, rows, traits } from "./rows";
import { sumCount, sums } from "./sum";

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
export { appendRow, setMetadata } from "./rows";
export { addRows, findSeveralChecksums, hashNamesOfSum, mayContradictItself } from "./sum";
export { readText } from "./text";

/** Begins with no names, and forgets what was allocated for reading. */
export function reset(): void {
  clearInput();
  clearRows();
  clearBinary();
  clearNames();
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
