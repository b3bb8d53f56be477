import { isMachO, openMachO } from "@profkit/macho-sections";
import { concatBytes } from "@profkit/primitives";
import { visitObject } from "../objects.js";
import { fixtures, type Seed } from "../seeds.js";

/** Most of a file is padding, so each is also a seed of only this much. */
const HEADER_BYTES = 1024;

function parse(bytes: Uint8Array): void {
  for (const image of openMachO(bytes)) visitObject(image);
}

export function seeds(): Seed[] {
  return fixtures("macho-sections", /./)
    .filter(({ bytes }) => isMachO(bytes))
    .flatMap(({ name, bytes }) => [
      { name, bytes, parse },
      {
        name: `${name}:headers`,
        bytes: bytes.subarray(0, HEADER_BYTES),
        parse: (headers: Uint8Array): void => parse(concatBytes([headers, bytes.subarray(HEADER_BYTES)])),
      },
    ]);
}
