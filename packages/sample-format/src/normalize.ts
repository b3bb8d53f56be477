import { FormatError } from "@profkit/primitives";
import { SampleAdder } from "./adder.js";
import { ContextIndex } from "./context-index.js";
import type { CallTarget, FunctionSamples, Samples } from "./model.js";
import { compareCallSites, compareLocations, compareTargets, withRepeatsAdded } from "./order.js";

function refuseConflict(kept: Samples, dropped: Samples): never {
  throw new FormatError({
    code: "malformed",
    message: `two functions named ${kept.name} have the checksums ${kept.checksum} and ${dropped.checksum}`,
    remedy:
      "Keep the profiles of different builds in files of their own, and give different functions different names.",
  });
}

/** Puts rows that were gathered in any order into the model's, and adds up those that repeat, as LLVM's readers do. */
export function normalizeFunctions(functions: readonly FunctionSamples[]): FunctionSamples[] {
  const adder = new SampleAdder(refuseConflict);
  const distinct = new Map<number, FunctionSamples>();
  const contexts = new ContextIndex();
  for (const samples of functions) {
    normalizeSamples(samples, adder);
    const key = contexts.idOf(samples);
    const earlier = distinct.get(key);
    if (earlier) adder.addFunction(earlier, samples);
    else distinct.set(key, samples);
  }
  if (adder.saturated)
    throw new FormatError({ code: "limit", message: "repeated rows add up to more than 64 bits hold" });
  return [...distinct.values()];
}

function normalizeSamples(samples: Samples, adder: SampleAdder): void {
  const { body, inlinees } = samples;
  let ordered = true;
  for (let i = 0; i < body.length; i++) {
    const sample = body[i];
    if (sample.targets.length > 1) sample.targets = targetSums(sample.targets, adder);
    if (i > 0 && compareLocations(body[i - 1], sample) >= 0) ordered = false;
  }
  if (!ordered) samples.body = withRepeatsAdded(body, compareLocations, (sum, row) => adder.addBodySample(sum, row));
  if (samples.vtables) samples.vtables = adder.vtableSums(samples.vtables);
  ordered = true;
  for (let i = 0; i < inlinees.length; i++) {
    normalizeSamples(inlinees[i], adder);
    if (i > 0 && compareCallSites(inlinees[i - 1], inlinees[i]) >= 0) ordered = false;
  }
  if (!ordered)
    samples.inlinees = withRepeatsAdded(inlinees, compareCallSites, (sum, row) => adder.addSamples(sum, row));
}

function targetSums(targets: readonly CallTarget[], adder: SampleAdder): CallTarget[] {
  return withRepeatsAdded(targets, compareTargets, (sum, target) => {
    sum.count = adder.plus(sum.count, target.count);
  });
}
