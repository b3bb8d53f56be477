import { type LabelledInput, type Loaded, loadProfile } from "@profkit/profiles";
import { loadFiles, readProfileAt } from "@profkit/profiles/node";
import { runJob } from "../job.js";
import type { HeapBinaryOptions } from "./options.js";

/** Loads the sum of some heap profiles for people, with every byte, and prints what could not be named. */
export function loadHeapProfile(
  input: readonly string[] | LabelledInput,
  { profiledBinary, debugFileDirectory, llvm }: HeapBinaryOptions,
): Promise<Loaded<"heap">> {
  const flags = { profiledBinary, debugFileDirectory, llvm, kind: "heap", everyByte: true } as const;
  return runJob(flags, async (options) => {
    if ("bytes" in input) return loadProfile(input, options);
    return input.length === 1
      ? loadProfile(await readProfileAt(input[0], options), options)
      : loadFiles(input, options);
  });
}
