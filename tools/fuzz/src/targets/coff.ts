import { isCoff, openCoff } from "@profkit/coff-sections";
import { visitObject } from "../objects.js";
import { fixtures, type Seed } from "../seeds.js";

function parse(bytes: Uint8Array): void {
  visitObject(openCoff(bytes));
}

export function seeds(): Seed[] {
  return fixtures("coff-sections", /./)
    .filter(({ bytes }) => isCoff(bytes))
    .map((file) => ({ ...file, parse }));
}
