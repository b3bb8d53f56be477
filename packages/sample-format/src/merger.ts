import { FormatError, U64_MAX } from "@profkit/primitives";
import { SampleAdder } from "./adder.js";
import { ContextIndex } from "./context-index.js";
import {
  emptyProfile,
  type FunctionSamples,
  newFunction,
  type SampleProfile,
  type Samples,
  visitSamples,
} from "./model.js";
import { withHashedNames } from "./names.js";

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
  private sum = emptyProfile();
  private readonly contexts = new ContextIndex();
  private entries = new Map<number, FunctionSamples>();
  private readonly labels = new Map<Samples, string | undefined>();
  private readonly symbols = new Set<string>();
  /** Whether a result of `finish` shares the entries, so that they must be copied before they change. */
  private isLent = false;

  /** Adds a profile, which is not changed. One of another kind throws a `FormatError` and adds nothing. */
  add(input: SampleProfile, options: SampleAddOptions = {}): SampleMergeOutcome {
    const { label } = options;
    const weight = BigInt(options.weight ?? 1);
    if (weight < 1n || weight > U64_MAX) throw new RangeError(`a weight is from 1 to 2^64 - 1, not ${weight}`);
    const hasFunctions = input.functions.length > 0;
    const mixedDiscriminators =
      hasFunctions && this.entries.size > 0 && input.fsDiscriminators !== this.sum.fsDiscriminators;
    if (hasFunctions) this.adoptTraits(input);
    if (this.isLent) this.copyEntries();
    const conflicts: ChecksumConflict[] = [];
    const adder = new SampleAdder(
      (kept, { name, checksum, total }) => {
        conflicts.push({
          name,
          keptChecksum: kept.checksum,
          droppedChecksum: checksum,
          droppedSamples: total,
          keptFrom: this.labels.get(kept),
        });
      },
      "joined",
      weight,
    );
    for (const added of (this.sum.md5Names ? withHashedNames(input) : input).functions) {
      adder.addFunction(this.entryFor(added, label), added);
    }
    for (const symbol of input.symbols) this.symbols.add(symbol);
    return { conflicts, saturated: adder.saturated, mixedDiscriminators };
  }

  /** The sum so far. More can be added afterwards. */
  finish(): SampleProfile {
    this.isLent = true;
    return { ...this.sum, functions: [...this.entries.values()], symbols: [...this.symbols].sort() };
  }

  /** The functions that the sum holds with several checksums, under different callers. clang can use only one. */
  namesWithSeveralChecksums(): string[] {
    const first = new Map<string, bigint>();
    const names = new Set<string>();
    const check = ({ name, checksum }: Samples): void => {
      if (checksum === 0n) return;
      if (!first.has(name)) first.set(name, checksum);
      else if (first.get(name) !== checksum) names.add(name);
    };
    for (const entry of this.entries.values()) visitSamples(entry, check);
    return [...names];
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
      const labels = Array.from(this.entries.values(), (entry) => this.labels.get(entry));
      this.sum = withHashedNames(this.finish());
      this.labels.clear();
      for (const [index, entry] of this.sum.functions.entries()) this.labels.set(entry, labels[index]);
      this.entries = new Map(this.sum.functions.map((entry) => [this.contexts.idOf(entry), entry]));
    }
    for (const [trait] of KINDS) this.sum[trait] = input[trait];
    for (const trait of ["preInlined", "fsDiscriminators", "partial", "uniqueSuffixes"] as const) {
      this.sum[trait] ||= input[trait];
    }
  }

  private copyEntries(): void {
    const lent = [...this.entries.values()];
    const copier = new SampleAdder(() => {});
    this.entries = new Map();
    for (const entry of lent) {
      copier.addFunction(this.entryFor(entry, this.labels.get(entry)), entry);
      this.labels.delete(entry);
    }
    this.isLent = false;
  }

  private entryFor(added: FunctionSamples, label: string | undefined): FunctionSamples {
    const key = this.contexts.idOf(added);
    let entry = this.entries.get(key);
    if (!entry) {
      entry = newFunction(added.name, added.callers);
      this.entries.set(key, entry);
      this.labels.set(entry, label);
    }
    return entry;
  }
}
