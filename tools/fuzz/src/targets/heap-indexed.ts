import { openIndexedHeapProfile } from "@profkit/memprof-format";
import { attempt, fixtures, type Seed } from "../seeds.js";
import { useHeapProfile } from "../uses/heap.js";

function parse(bytes: Uint8Array): void {
  const reader = openIndexedHeapProfile(bytes);
  attempt(() => reader.readFunction("main"));
  useHeapProfile(reader.readAll());
}

export function seeds(): Seed[] {
  return fixtures("memprof-format", /\.profdata$/).map((file) => ({ ...file, parse }));
}
