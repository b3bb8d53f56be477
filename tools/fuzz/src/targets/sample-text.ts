import { fixtures, type Seed } from "../seeds.js";
import { useSampleFile } from "../uses/sample-files.js";

export function seeds(): Seed[] {
  return fixtures("sample-format", /\.proftext$/).map((file) => ({ ...file, parse: useSampleFile }));
}
