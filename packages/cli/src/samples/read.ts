import { isSampleProfile, readSampleProfile, type SampleProfile } from "@profkit/sample-profile";
import { checkKind } from "../file-kind.js";
import type { OnProgress } from "../terminal/progress.js";

/** Reads a sample profile. A file of another known kind is refused by its name. */
export function readSamples(bytes: Uint8Array, onProgress?: OnProgress): SampleProfile {
  if (!isSampleProfile(bytes)) checkKind(bytes, ["sample"]);
  return readSampleProfile(bytes, { onProgress });
}
