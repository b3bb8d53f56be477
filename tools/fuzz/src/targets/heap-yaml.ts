import { readHeapYaml } from "@profkit/memprof-format";
import { fixtures, type Seed } from "../seeds.js";
import { useHeapProfile } from "../uses/heap.js";

function parse(bytes: Uint8Array): void {
  useHeapProfile(readHeapYaml(bytes));
}

export function seeds(): Seed[] {
  return fixtures("memprof-format", /(source|v4)\.yaml$/).map((file) => ({ ...file, parse }));
}
