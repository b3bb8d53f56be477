import {
  isSampleProfile,
  readSampleProfile,
  type SampleProfile,
  type SampleReadOptions,
} from "@profkit/sample-profile";
import { withFile } from "../failure.js";
import { checkKind } from "../file-kind.js";
import { withProgress } from "../terminal/progress.js";
import { withWarnings } from "../terminal/warning-summary.js";

/** Reads a sample profile. A file of another known kind is refused by its name. */
export function readSamples(bytes: Uint8Array, options: SampleReadOptions): SampleProfile {
  if (!isSampleProfile(bytes)) checkKind(bytes, ["sample"]);
  return readSampleProfile(bytes, options);
}

/** The same for the bytes of `path`, with a progress bar. Prints any warnings. */
export function loadSamples(path: string, bytes: Uint8Array): SampleProfile {
  const read = (options: SampleReadOptions): SampleProfile => withFile(path, () => readSamples(bytes, options));
  return withWarnings((onWarning) => withProgress("Reading", (onProgress) => read({ onProgress, onWarning })), path);
}
