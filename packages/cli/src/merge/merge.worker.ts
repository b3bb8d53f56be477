import { parentPort, workerData } from "node:worker_threads";
import { openIndexedProfile, ProfileMerger, profileFormatOf } from "@profkit/instrprof-format";
import { FormatError } from "@profkit/primitives";
import { ReadAhead } from "../io/read-ahead.js";
import type { Accumulator } from "./accumulator.js";
import { addInput, type Outcome } from "./add-input.js";
import type { ShareJob, ShareSum } from "./threads.js";

void sumShare(workerData).then((sum) => parentPort?.postMessage(sum));

/** Gives up on what needs the main thread: binaries, heap data, traces, and mismatches, where the first input wins. */
async function sumShare({ inputs, options }: ShareJob): Promise<ShareSum | undefined> {
  const merger = new ProfileMerger(options);
  const counters: Pick<Accumulator, "add"> = {
    add(bytes, { path, weight }) {
      const format = profileFormatOf(bytes);
      if (format === undefined || (format === "indexed" && openIndexedProfile(bytes).hasMemProf)) {
        throw new FormatError({ code: "missing", message: "not only counters" });
      }
      return merger.add(bytes, { weight, label: path });
    },
  };
  const files = new ReadAhead(inputs);
  const outcomes: Outcome[] = [];
  for (const input of inputs) {
    const outcome = await addInput(counters, input, () => files.next());
    if (outcome.fate === "refused") return undefined;
    if (outcome.fate === "merged" && outcome.warnings.some(({ code }) => code.endsWith("-mismatch"))) return undefined;
    outcomes.push(outcome);
  }
  const profile = merger.finish();
  return profile.flags.temporal ? undefined : { profile, outcomes };
}
