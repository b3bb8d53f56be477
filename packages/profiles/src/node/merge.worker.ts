import { parentPort, workerData } from "node:worker_threads";
import { FileMerge } from "./file-merge.js";
import type { Outcome } from "./outcome.js";
import { ReadAhead } from "./read-ahead.js";
import type { ShareJob, ShareSum } from "./threads.js";

void sumShare(workerData).then((sum) => parentPort?.postMessage(sum));

/** Gives up on what needs the main thread: binaries, and whatever depends on the order, as a mismatch does. */
async function sumShare({ inputs, options }: ShareJob): Promise<ShareSum | undefined> {
  const merge = new FileMerge(options);
  const { parts } = merge;
  const ahead = new ReadAhead(inputs);
  const outcomes: Outcome[] = [];
  for (const input of inputs) {
    const bytes = await ahead.next();
    const outcome = merge.add(input, bytes && (() => bytes));
    if (outcome.status === "refused" || !parts?.isOrderFree()) return undefined;
    if (outcome.status === "merged" && outcome.warnings.some(isMismatch)) return undefined;
    outcomes.push(outcome);
  }
  const part = parts?.take();
  return part === undefined ? undefined : { part, outcomes };
}

function isMismatch({ code }: { readonly code: string }): boolean {
  return code.endsWith("-mismatch");
}
