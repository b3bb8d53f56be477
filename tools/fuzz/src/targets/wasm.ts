import { isWasm, openWasm } from "@profkit/wasm-sections";
import { visitObject } from "../objects.js";
import { fixtures, type Seed } from "../seeds.js";

function parse(bytes: Uint8Array): void {
  visitObject(openWasm(bytes));
}

export function seeds(): Seed[] {
  return fixtures("wasm-sections", /./)
    .filter(({ bytes }) => isWasm(bytes))
    .map((file) => ({ ...file, parse }));
}
