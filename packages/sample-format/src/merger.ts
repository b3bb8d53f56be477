import { compareU64, FormatError, U64_MAX } from "@profkit/primitives";
import type { SampleReadOptions } from "./formats/options.js";
import { readRows } from "./formats/read.js";
import { noTraits, type SampleProfile, type SampleProfileTraits } from "./model.js";
import { withHashedNames } from "./names.js";
import { HAS_UNIQUE_SUFFIX } from "./rows/constants.js";
import { loadRows } from "./rows/from-profile.js";
import { SampleKernel } from "./rows/sample-kernel.js";
import { profileOfRows } from "./rows/to-profile.js";

/** Samples that were left out, because their probe indexes refer to another version of the function. */
export interface ChecksumConflict {
  readonly name: string;
  /** The checksum that came first, which stays. */
  readonly keptChecksum: bigint;
  readonly droppedChecksum: bigint;
  /** The total of what was left out, before weighting. */
  readonly droppedSamples: bigint;
  /** The `label` of the input that the kept checksum came from, unless the function is an inlinee. */
  readonly keptFrom: string | undefined;
}

/** What did not go as it should while one profile was added. */
export interface SampleMergeOutcome {
  readonly conflicts: readonly ChecksumConflict[];
  /** Whether a count stopped at 2^64 - 1. */
  readonly saturated: boolean;
  /** Whether only one of this profile and the earlier ones is marked as having flow-sensitive discriminators. */
  readonly mixedDiscriminators: boolean;
}

/** The same for a file, with what it held. */
export interface SampleFileOutcome extends SampleMergeOutcome {
  readonly traits: SampleProfileTraits;
  readonly isEmpty: boolean;
}

/** Options of {@link SampleMerger.add}. */
export interface SampleAddOptions {
  /** Multiplies every count. From 1, the default, to 2^64 - 1. */
  readonly weight?: bigint | number;
  /** What later conflicts call this input. */
  readonly label?: string;
}

const KINDS = [
  ["probeBased", "probe-based", "line-based"],
  ["contextSensitive", "context-sensitive", "not context-sensitive"],
] as const;

/** Adds up sample profiles. Once one of them has hashed names, the sum has. */
export class SampleMerger {
  private readonly traits = noTraits();
  private readonly kernel: SampleKernel;
  private readonly labels: (string | undefined)[] = [];
  private hasFunctions = false;
  private conflicts: ChecksumConflict[] = [];
  private readonly withSeveralChecksums = new Set<string>();

  constructor() {
    this.kernel = new SampleKernel({
      onConflict: (name: number, kept: bigint, dropped: bigint, samples: bigint, keptFrom: number) => {
        const [keptChecksum, droppedChecksum, droppedSamples] = [kept, dropped, samples].map((value) =>
          BigInt.asUintN(64, value),
        );
        this.conflicts.push({
          name: this.kernel.nameOf(name),
          keptChecksum,
          droppedChecksum,
          droppedSamples,
          keptFrom: this.labels[keptFrom],
        });
      },
      onSeveralChecksums: (name: number) => this.withSeveralChecksums.add(this.kernel.nameOf(name)),
    });
    this.kernel.exports.reset();
  }

  /** Adds a profile, which is not changed. One of another kind throws a `FormatError` and adds nothing. */
  add(input: SampleProfile, options: SampleAddOptions = {}): SampleMergeOutcome {
    const weight = weightOf(options);
    const hasFunctions = input.functions.length > 0;
    if (hasFunctions) this.checkKind(input);
    if (hasFunctions && input.md5Names && !this.traits.md5Names) this.hashNames();
    const added = this.traits.md5Names ? withHashedNames(input) : input;
    loadRows(this.kernel, added);
    return this.addLoaded(hasFunctions ? added : undefined, weight, options.label);
  }

  /** Reads a profile in any form and adds it, with no object for each count. A bad file adds nothing. */
  addFile(bytes: Uint8Array, options: SampleAddOptions & SampleReadOptions = {}): SampleFileOutcome {
    const { kernel } = this;
    const weight = weightOf(options);
    const traits = readRows(kernel, bytes, options);
    const isEmpty = kernel.exports.inputFunctions() === 0;
    if ((this.hasFunctions && traits.md5Names !== this.traits.md5Names) || kernel.exports.mayContradictItself()) {
      return { ...this.add(profileOfRows(kernel, "input", traits), options), traits, isEmpty };
    }
    if (!isEmpty) this.checkKind(traits);
    return { ...this.addLoaded(isEmpty ? undefined : traits, weight, options.label), traits, isEmpty };
  }

  /** The sum so far. More can be added afterwards. */
  finish(): SampleProfile {
    const sum = profileOfRows(this.kernel, "sum", this.traits);
    sum.symbols.sort();
    sum.symbolHashes?.sort(compareU64);
    return sum;
  }

  /** The functions that the sum holds with several checksums, under different callers. clang can use only one. */
  namesWithSeveralChecksums(): string[] {
    this.withSeveralChecksums.clear();
    this.kernel.exports.findSeveralChecksums();
    return [...this.withSeveralChecksums];
  }

  private checkKind(input: SampleProfileTraits): void {
    for (const [trait, yes, no] of KINDS) {
      if (this.hasFunctions && input[trait] !== this.traits[trait]) {
        throw new FormatError({
          code: "mismatch",
          message: `this sample profile is ${input[trait] ? yes : no}, but the earlier ones are ${input[trait] ? no : yes}`,
          remedy: "Merge each kind of profile by itself.",
        });
      }
    }
  }

  /** Adds the kernel's latest input. One with no function has no traits. */
  private addLoaded(
    traits: SampleProfileTraits | undefined,
    weight: bigint,
    label: string | undefined,
  ): SampleMergeOutcome {
    this.conflicts = [];
    const saturated = Boolean(this.kernel.exports.addRows(weight, this.labels.push(label) - 1));
    const mixedDiscriminators = this.hasFunctions && traits?.fsDiscriminators === !this.traits.fsDiscriminators;
    if (traits) {
      for (const trait of Object.keys(this.traits) as (keyof SampleProfileTraits)[])
        this.traits[trait] ||= traits[trait];
      this.hasFunctions = true;
    }
    return { conflicts: this.conflicts, saturated, mixedDiscriminators };
  }

  private hashNames(): void {
    if (this.kernel.exports.hashNamesOfSum() & HAS_UNIQUE_SUFFIX) this.traits.uniqueSuffixes = true;
    this.traits.md5Names = true;
  }
}

function weightOf(options: SampleAddOptions): bigint {
  const weight = BigInt(options.weight ?? 1);
  if (weight < 1n || weight > U64_MAX) throw new RangeError(`a weight is from 1 to 2^64 - 1, not ${weight}`);
  return weight;
}
