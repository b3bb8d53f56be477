import type { Seed } from "../seeds.js";
import { instrProfileSeeds } from "../uses/instrumentation.js";

export function seeds(): Seed[] {
  return instrProfileSeeds(/a\.profraw$/);
}
