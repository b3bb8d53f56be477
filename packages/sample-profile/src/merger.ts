import { FormatError, U64_MAX } from "@profkit/primitives";
import { SampleAdder } from "./adder.js";
import { contextText, emptyProfile, type FunctionSamples, newFunction, type SampleProfile } from "./model.js";
import { withHashedNames } from "./names.js";

/** Samples that were left out, because their probe indexes refer to another version of the function. */
export interface ChecksumConflict {
  readonly name: string;
  /** The checksum that came first, which stays. */
  readonly keptChecksum: bigint;
  readonly droppedChecksum: bigint;
  /** The total of what was left out, before weighting. */
  readonly droppedSamples: bigint;
}

/** What did not go as it should while one profile was added. */
export interface SampleMergeOutcome {
  readonly conflicts: readonly ChecksumConflict[];
  /** Whether a count stopped at 2^64 - 1. */
  readonly saturated: boolean;
}

const KINDS = [
  ["probeBased", "probe-based", "line-based"],
  ["contextSensitive", "context-sensitive", "not context-sensitive"],
] as const;

/** Adds up sample profiles. Once one of them has hashed names, the sum has. */
export class SampleMerger {
  private sum = emptyProfile();
  private entries = new Map<string, FunctionSamples>();
  private readonly symbols = new Set<string>();

  /** Adds a profile, which is not changed. One of another kind throws a `FormatError` and adds nothing. */
  add(input: SampleProfile, { weight = 1n }: { readonly weight?: bigint } = {}): SampleMergeOutcome {
    if (weight < 1n || weight > U64_MAX) throw new RangeError(`a weight is from 1 to 2^64 - 1, not ${weight}`);
    if (input.functions.length > 0) this.adoptTraits(input);
    const conflicts: ChecksumConflict[] = [];
    const adder = new SampleAdder((kept, { name, checksum, total }) => {
      conflicts.push({ name, keptChecksum: kept.checksum, droppedChecksum: checksum, droppedSamples: total });
    }, weight);
    for (const added of (this.sum.md5Names ? withHashedNames(input) : input).functions) {
      adder.addFunction(this.entryFor(added), added);
    }
    for (const symbol of input.symbols) this.symbols.add(symbol);
    return { conflicts, saturated: adder.saturated };
  }

  /** The sum so far. It is not a copy: a later `add` changes its counts. */
  finish(): SampleProfile {
    return { ...this.sum, functions: [...this.entries.values()], symbols: [...this.symbols].sort() };
  }

  private adoptTraits(input: SampleProfile): void {
    for (const [trait, yes, no] of KINDS) {
      if (this.entries.size > 0 && input[trait] !== this.sum[trait]) {
        throw new FormatError({
          code: "mismatch",
          message: `this sample profile is ${input[trait] ? yes : no}, but the earlier ones are ${input[trait] ? no : yes}`,
          remedy: "Merge each kind of profile by itself.",
        });
      }
    }
    if (input.md5Names && !this.sum.md5Names) {
      this.sum = withHashedNames(this.finish());
      this.entries = new Map(this.sum.functions.map((entry) => [contextText(entry), entry]));
    }
    for (const [trait] of KINDS) this.sum[trait] = input[trait];
    for (const trait of ["preInlined", "fsDiscriminators", "partial", "uniqueSuffixes"] as const) {
      this.sum[trait] ||= input[trait];
    }
  }

  private entryFor(added: FunctionSamples): FunctionSamples {
    const key = contextText(added);
    let entry = this.entries.get(key);
    if (!entry) {
      entry = newFunction(added.name, added.callers);
      entry.attributes = added.attributes;
      this.entries.set(key, entry);
    }
    return entry;
  }
}
