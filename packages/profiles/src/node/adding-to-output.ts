import { FormatError } from "@profkit/primitives";
import type { JobOptions } from "../job/job.js";
import { identityOf, stampOf, statusOf } from "./file-identity.js";
import type { MergeInput } from "./inputs.js";
import { takeLock } from "./lock.js";
import { lockPathOf } from "./output.js";
import { STANDARD_OUTPUT } from "./output-checks.js";
import { leadsTo, realPlaceOf } from "./paths.js";

/** An output that is also an input, while a merge adds to it. */
export interface HeldOutput {
  /** Throws if something that takes no lock, or runs on another machine, has written the output since. */
  checkUnchanged(): void;
  release(): void;
}

const ATTEMPTS_BEFORE_A_NOTE = 10;

/** If the output is one of the inputs, waits until no other job adds to it. Otherwise one's counts would be lost. */
export async function holdIfInput(
  output: string,
  inputs: readonly MergeInput[],
  { onDiagnostic, signal }: JobOptions,
): Promise<HeldOutput | undefined> {
  const existing = STANDARD_OUTPUT.test(output) ? undefined : statusOf(output);
  if (!existing?.isFile()) return undefined;
  const place = realPlaceOf(output);
  // Another merge can have replaced the file since the inputs were listed, so its name counts too.
  const isOutput = ({ identity, path, isNamed }: MergeInput): boolean =>
    identity === identityOf(existing) || (isNamed === true && leadsTo(path, place));
  if (!inputs.some(isOutput)) return undefined;
  const release = await takeLock(lockPathOf(place), (pid, attempt) => {
    signal?.throwIfAborted();
    if (attempt !== ATTEMPTS_BEFORE_A_NOTE) return;
    onDiagnostic?.({ code: "waiting", level: "note", message: `waiting for process ${pid}, which adds to ${output}` });
  });
  // Standard input was opened before the wait, and still leads to the file as it was then.
  const stamp = inputs.some((input) => input.path === "-" && isOutput(input)) ? stampOf(existing) : stampNow(output);
  return {
    release,
    checkUnchanged(): void {
      if (stampNow(output) === stamp) return;
      throw new FormatError({
        code: "mismatch",
        message: "was written by something else during the merge, and is left as it is",
        remedy: "Run the merge again.",
        input: output,
      });
    },
  };
}

function stampNow(path: string): string | undefined {
  const stats = statusOf(path);
  return stats && stampOf(stats);
}
