import { kindFor } from "./identify.js";
import { type Input, plainInput } from "./job/job.js";
import { withShownNames } from "./job/show-options.js";
import type { ShowOptions } from "./kinds.js";
import type { Content } from "./text/content.js";

/** A profile as `llvm-profdata show` prints it, or as JSON. The input is read at once, and the text made as it is taken. */
export function show(input: Input, options: ShowOptions = {}): Content {
  options.signal?.throwIfAborted();
  const plain = plainInput(input);
  return withShownNames(kindFor(plain, options.kind).show(plain, options), options);
}
