import { functionsOf, openIndexedProfile, readProfile } from "@profkit/instrprof-format";
import { attempt, type Seed } from "../seeds.js";
import { instrProfileSeeds } from "../uses/instrumentation.js";

export function seeds(): Seed[] {
  return instrProfileSeeds(/\.profdata$/).map((seed) => {
    const records = [...functionsOf(readProfile(seed.bytes))];
    return {
      ...seed,
      parse(bytes: Uint8Array): void {
        const indexed = openIndexedProfile(bytes);
        for (const { name } of records) attempt(() => indexed.find(name));
        seed.parse(bytes);
      },
    };
  });
}
