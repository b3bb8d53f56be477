import { compareBytes, FormatError, toHex } from "@profkit/primitives";
import type { BinaryObject } from "./binary.js";

/** Refuses a debug file of another build: by the build ids or, if one lacks it, by the address and size of `.text`. */
export function checkSameBuild(object: BinaryObject, debugObject: BinaryObject): void {
  const difference = differenceOf(object, debugObject);
  if (difference === undefined) return;
  const message = `the file with the symbols has ${difference}`;
  throw new FormatError({ code: "mismatch", message, remedy: "Use the debug file of this very build." });
}

function differenceOf(object: BinaryObject, debugObject: BinaryObject): string | undefined {
  const [ours, theirs] = [object.buildId, debugObject.buildId];
  if (ours && theirs) {
    return compareBytes(ours, theirs) === 0 ? undefined : `another build id: ${toHex(theirs)}, not ${toHex(ours)}`;
  }
  // A debug file has no code, but keeps the headers of its sections.
  const [code, described] = [object.section(".text"), debugObject.section(".text")];
  const isOther = code && described && (code.address !== described.address || code.byteLength !== described.byteLength);
  return isOther ? "code of another size or address" : undefined;
}
