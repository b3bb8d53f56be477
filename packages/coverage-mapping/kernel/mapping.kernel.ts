import { decoded } from "./regions";

export { findNames, listRecords, startRecords } from "./records";
export { decodeRecord } from "./regions";

export function decodedAddress(): usize {
  return changetype<usize>(decoded);
}
