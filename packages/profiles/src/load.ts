import { kindFor } from "./identify.js";
import { type Input, type ProfileKind, plainInput } from "./job/job.js";
import type { WeightedStack } from "./job/names.js";
import { KINDS, type KindOption, type LoadedProfile, type LoadOptions } from "./kinds.js";

/** A profile of one kind in memory. */
export type Loaded<Kind extends ProfileKind> = Extract<LoadedProfile, { readonly kind: Kind }>;

/** Reads a profile of any kind, form and version. */
export function loadProfile<Kind extends ProfileKind = ProfileKind>(
  input: Input,
  options: LoadOptions & KindOption<Kind> = {},
): Loaded<Kind> {
  options.signal?.throwIfAborted();
  const plain = plainInput(input);
  return kindFor(plain, options.kind).load(plain, options) as Loaded<Kind>;
}

/** What a profile of any kind measured, and where. A function of an instrumentation profile is a stack of one. */
export function stacksOf(loaded: LoadedProfile): Iterable<WeightedStack> {
  return KINDS[loaded.kind].stacks(loaded);
}
