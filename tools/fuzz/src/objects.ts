import type { BinaryObject } from "@profkit/binary";
import { attempt } from "./seeds.js";

/** Reads all that opening an object leaves for later. */
export function visitObject(object: BinaryObject): void {
  for (const section of object.sections) attempt(() => section.read());
  const symbols = object.symbols();
  for (let row = 0; row < symbols.length; row++) attempt(() => symbols.nameBytes(row));
}
