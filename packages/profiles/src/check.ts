import { FormatError } from "@profkit/primitives";
import { kindFor } from "./identify.js";
import type { Fit } from "./job/fit.js";
import { type Input, OptionError, plainInput } from "./job/job.js";
import type { CheckOptions } from "./kinds.js";

/** How much of a profile of any kind still applies to a new build, and why the rest does not. */
export function check(input: Input, options: CheckOptions): Fit {
  options.signal?.throwIfAborted();
  if (options.binary.length === 0) throw new OptionError("binary", "must name the new build");
  const plain = plainInput(input, "the profile");
  const fit = kindFor(plain, options.kind).check(plain, options);
  // It would pass any gate.
  if (fit.totalWeight === 0n)
    throw new FormatError({ code: "missing", message: `holds no ${fit.unit}`, input: plain.label });
  return fit;
}
