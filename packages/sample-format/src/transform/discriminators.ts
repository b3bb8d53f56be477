import type { SampleLocation, SampleProfile, Samples } from "../model.js";
import { normalizeFunctions } from "../normalize.js";

const BASE_BITS = 8;
const BITS_OF_A_PASS = 6;

/**
 * A profile with flow-sensitive discriminators as it was after one of the compiler's passes: 0 is before the first, and
 * 4 the last. Locations that then coincide add up. Any other profile is returned as it is.
 */
export function maskDiscriminators(profile: SampleProfile, pass: 0 | 1 | 2 | 3 | 4): SampleProfile {
  const bits = BASE_BITS + pass * BITS_OF_A_PASS;
  if (!profile.fsDiscriminators || bits >= 32) return profile;
  const mask = <T extends SampleLocation>(row: T): T => ({ ...row, discriminator: row.discriminator % 2 ** bits });
  const maskAll = <T extends Samples>(samples: T): T => ({
    ...samples,
    body: samples.body.map((sample) => ({ ...mask(sample), targets: sample.targets.map((target) => ({ ...target })) })),
    inlinees: samples.inlinees.map((inlinee) => mask(maskAll(inlinee))),
    ...(samples.vtables && { vtables: samples.vtables.map(mask) }),
  });
  return { ...profile, functions: normalizeFunctions(profile.functions.map(maskAll)) };
}
