import { InstrAccumulator, type InstrMergeOptions } from "../instrumentation/accumulator.js";
import { writeOutput } from "../io/output.js";
import { ReadAhead } from "../io/read-ahead.js";
import { optimizeSooner } from "../jit.js";
import { type OnProgress, withProgress } from "../terminal/progress.js";
import type { Accumulator, MergeInput } from "./accumulator.js";
import { addInput } from "./add-input.js";
import { listInputs } from "./inputs.js";
import { Ledger } from "./ledger.js";
import { type Share, shareOut } from "./threads.js";

const BYTES_BEFORE_THE_JIT_MATTERS = 2 ** 18;

/** Merges the inputs and writes the result. */
export async function runMerge(operands: readonly string[], options: InstrMergeOptions): Promise<void> {
  const ledger = new Ledger(options);
  const { accumulator, inputs } = await addAll(operands, options, ledger).catch((error) => ledger.abort(error));
  const mayReplace = inputs.map(({ path }) => path);
  ledger.conclude(() => writeOutput(options.output, ledger.finishOutput(accumulator), { mayReplace }));
}

async function addAll(
  operands: readonly string[],
  options: InstrMergeOptions,
  ledger: Ledger,
): Promise<{ accumulator: Accumulator; inputs: MergeInput[] }> {
  const inputs = listInputs(operands, options);
  const accumulator = options.sample ? await sampleAccumulator(options) : await InstrAccumulator.create(options);
  if (inputs.reduce((sum, { byteLength = 0 }) => sum + byteLength, 0) > BYTES_BEFORE_THE_JIT_MATTERS) optimizeSooner();
  const shares = accumulator instanceof InstrAccumulator ? shareOut(inputs, options) : [{ inputs }];
  await withProgress("Merging", (onProgress) => addShares(shares, accumulator, ledger, onProgress));
  return { accumulator, inputs };
}

async function sampleAccumulator(options: InstrMergeOptions): Promise<Accumulator> {
  return (await import("../samples/merge.js")).sampleAccumulator(options);
}

// Shares are taken in order, and a worker's sum only if adding its inputs here would have given the same.
async function addShares(
  shares: readonly Share[],
  accumulator: Accumulator,
  ledger: Ledger,
  onProgress: OnProgress,
): Promise<void> {
  for (const { inputs, summed } of shares) {
    const sum = await summed;
    const joined = sum && accumulator instanceof InstrAccumulator && accumulator.join(sum.profile, inputs);
    const files = new ReadAhead(inputs);
    for (const [index, input] of inputs.entries()) {
      ledger.record(
        input,
        sum && joined ? sum.outcomes[index] : await addInput(accumulator, input, () => files.next()),
      );
      // Workers keep pace with this thread, so its share stands for them all.
      if (!joined) onProgress(index + 1, inputs.length);
    }
  }
}
