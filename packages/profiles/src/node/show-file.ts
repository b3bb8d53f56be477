import { isIndexedProfile } from "@profkit/llvm-support";
import { withInput } from "@profkit/primitives";
import { showCounters } from "../counters/show.js";
import { withShownNames } from "../job/show-options.js";
import type { ShowOptions } from "../kinds.js";
import { show } from "../show.js";
import type { Content } from "../text/content.js";
import { hasArchiveName } from "./archives/formats.js";
import { statusOf } from "./file-identity.js";
import { asProfile, type ReadOptions, readProfileAt } from "./file-jobs.js";
import { Files } from "./files.js";

const MAGIC_BYTES = 8;

/** `show` for a file, a stream or a folder. With the kind `instrumentation`, an indexed file is never held whole. */
export async function showFile(path: string, options: ShowOptions & ReadOptions = {}): Promise<Content> {
  const { files = new Files(), kind } = options;
  if (kind !== "instrumentation" || !statusOf(path)?.isFile() || path === "-" || hasArchiveName(path)) {
    return show(await readProfileAt(path, options), options);
  }
  options.signal?.throwIfAborted();
  const source = files.open(path);
  try {
    const isIndexed = isIndexedProfile(source.read(0, Math.min(MAGIC_BYTES, source.byteLength)));
    if (isIndexed) return withShownNames(showCounters({ label: path, bytes: source }, options), options);
    const bytes = withInput(path, () => source.read(0, source.byteLength));
    return show(await asProfile(path, bytes, options), options);
  } finally {
    source.close();
  }
}
