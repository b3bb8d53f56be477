import type { Seed } from "../seeds.js";
import { dwarfSeeds } from "../uses/dwarf.js";

export function seeds(): Seed[] {
  return dwarfSeeds(/\.json$/, /^\.debug_line/);
}
