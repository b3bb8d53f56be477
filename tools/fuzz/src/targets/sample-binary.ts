import { readSampleSections } from "@profkit/sample-format";
import { attempt, fixtures, type Seed } from "../seeds.js";
import { useSampleFile } from "../uses/sample-files.js";

function parse(bytes: Uint8Array): void {
  attempt(() => readSampleSections(bytes));
  useSampleFile(bytes);
}

export function seeds(): Seed[] {
  return fixtures("sample-format", /binary$/).map((file) => ({ ...file, parse }));
}
