import { type Diagnostic, FormatError, U64_MAX, withInput } from "@profkit/primitives";
import { checkKind, kindFor } from "./identify.js";
import { type Input, type LabelledInput, type OnDiagnostic, plainInput } from "./job/job.js";
import type { Addend, Sum, SumParts } from "./job/sum.js";
import { KINDS, type Kind, type LoadedProfile, type MergeOptions } from "./kinds.js";
import { bytesOf, type Output } from "./text/content.js";

/** A running sum of profiles. Its memory does not grow with their number, and more can be added after any result. */
export interface Merge {
  /**
   * Adds an input whole and keeps no view of it, or throws a `FormatError` having added nothing. Its counts are
   * multiplied by `weight`, which defaults to 1.
   */
  add(input: Input, options?: { readonly weight?: bigint | number }): void;
  /** The sum as a file. */
  finish(): Uint8Array;
  /** The sum in memory. */
  profile(): LoadedProfile;
}

/** Starts a merge. The first input decides its kind, unless `kind` does. Counters and heap profiles share one merge. */
export function createMerge(options: MergeOptions = {}): Merge {
  const merge = new RunningMerge(options);
  const { onDiagnostic = (): void => {} } = options;
  let added = 0;
  return {
    add(input: Input, { weight = 1 } = {}): void {
      if (!(weight >= 1 && weight <= U64_MAX)) throw new RangeError("weight must be from 1 to 2^64 - 1");
      const plain = plainInput(input, `input ${++added}`);
      const diagnostics = merge.add({ ...plain, weight: BigInt(weight) });
      for (const diagnostic of diagnostics) onDiagnostic({ ...diagnostic, input: plain.label });
      options.onProgress?.(added, 0, "merging");
    },
    finish: () => bytesOf(merge.write(onDiagnostic)),
    profile: () => merge.profile(onDiagnostic),
  };
}

/** Picks the sum for a merge's kind, and keeps other kinds out of it. */
export class RunningMerge {
  private readonly options: MergeOptions;
  private started: { readonly sum: Sum<LoadedProfile>; readonly kinds: readonly Kind[] } | undefined;

  constructor(options: MergeOptions) {
    this.options = options;
    if (options.kind) this.start(KINDS[options.kind]);
  }

  /** Set once the kind is known, if threads can share its work. */
  get parts(): SumParts | undefined {
    const parts = this.started?.sum.parts;
    return parts && { ...parts, options: { ...parts.options, kind: this.started?.kinds[0].name } };
  }

  add(input: Addend): readonly Diagnostic[] {
    const sum = this.sumFor(input);
    return withInput(input.label, () => sum.add(input));
  }

  checkRaw(input: Addend): readonly Diagnostic[] {
    const sum = this.started?.sum ?? this.sumFor(input);
    return withInput(input.label, () => {
      if (sum.checkRaw) return sum.checkRaw(input);
      throw new FormatError({ code: "unrecognized", message: "not a raw profile" });
    });
  }

  profile(onDiagnostic: OnDiagnostic): LoadedProfile {
    return this.finalSum().profile(onDiagnostic);
  }

  write(onDiagnostic: OnDiagnostic): Output {
    return this.finalSum().write(onDiagnostic);
  }

  private sumFor(input: LabelledInput): Sum<LoadedProfile> {
    this.options.signal?.throwIfAborted();
    const { sum, kinds } = this.started ?? this.start(kindFor(input, undefined));
    checkKind(input, kinds);
    return sum;
  }

  private finalSum(): Sum<LoadedProfile> {
    this.options.signal?.throwIfAborted();
    return this.started?.sum ?? new KINDS.instrumentation.Sum(this.options);
  }

  private start(kind: Kind): NonNullable<RunningMerge["started"]> {
    const sharing = Object.values(KINDS).filter((other) => other !== kind && other.Sum === kind.Sum);
    this.started = { sum: new kind.Sum(this.options), kinds: [kind, ...sharing] };
    return this.started;
  }
}
