import {
  flattenSamples,
  nestContexts,
  overlapSampleProfiles,
  readSampleProfile,
  SampleMerger,
  trimColdContexts,
  writeSampleProfile,
} from "@profkit/sample-format";
import { attempt, writeAndRead } from "../seeds.js";

const WRITE_OPTIONS = [{ format: "text" }, { format: "binary" }, {}, { splitLayout: true, md5Names: true }] as const;

/** Takes a sample profile in any form through every job. */
export function useSampleFile(bytes: Uint8Array): void {
  const profile = readSampleProfile(bytes);
  const merger = new SampleMerger();
  merger.addFile(bytes);
  merger.add(profile, { weight: 3n });
  const merged = merger.finish();
  overlapSampleProfiles(profile, merged);
  flattenSamples(merged);
  attempt(() => nestContexts(trimColdContexts(merged, { threshold: 100n, merge: true })));
  for (const options of WRITE_OPTIONS) writeAndRead(() => writeSampleProfile(merged, options), readSampleProfile);
}
