import { type LabelledInput, type Loaded, loadProfile } from "@profkit/profiles";
import { files } from "../io/files.js";
import { runJob } from "../job.js";
import type { HeapBinaryOptions } from "./options.js";

/** Loads a heap profile with its frames named from the binaries, and prints what could not be attributed or named. */
export function loadHeapProfile(input: string | LabelledInput, flags: HeapBinaryOptions): Promise<Loaded<"heap">> {
  const read = typeof input === "string" ? { label: input, bytes: files.read(input) } : input;
  return runJob(flags, (options) => loadProfile(read, { ...options, kind: "heap" }));
}
