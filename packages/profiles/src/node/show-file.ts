import { showCounters } from "../counters/show.js";
import { withShownNames } from "../job/show-options.js";
import type { ShowOptions } from "../kinds.js";
import { show } from "../show.js";
import type { Content } from "../text/content.js";
import { type ReadOptions, readProfileAt } from "./file-jobs.js";
import { withIndexedFiles } from "./indexed-files.js";

/** `show` for a file, a stream or a folder. An indexed file of counters is never held whole. */
export async function showFile(path: string, options: ShowOptions & ReadOptions = {}): Promise<Content> {
  const { kind = "instrumentation" } = options;
  const indexed =
    kind === "instrumentation" && withIndexedFiles([path], options, ([input]) => showCounters(input, options));
  return indexed ? withShownNames(indexed, options) : show(await readProfileAt(path, options), options);
}
