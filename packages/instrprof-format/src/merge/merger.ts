import { FormatError, U64_MAX } from "@profkit/primitives";
import { MAX_COUNT } from "../counts.js";
import { joinFlags, NO_FLAGS, profileKindOf } from "../flags.js";
import { joinOrigins, NO_ORIGIN } from "../origin.js";
import type { InstrProfile } from "../profile.js";
import type { Correlator } from "../raw/correlation.js";
import { isRawProfile } from "../raw/header.js";
import { RawReader, type RawRun } from "../raw/reader.js";
import { readProfile } from "../read.js";
import { COLUMN } from "../table-columns.js";
import { copyOfTable } from "../table-joiner.js";
import { TableKernel } from "../table-kernel.js";
import type { TableView } from "../table-view.js";
import { indexedVersionOfRelease, SINCE } from "../versions.js";
import type { ProfileWarning, WarningOptions } from "../warnings.js";
import { ByteStringSet } from "./byte-string-set.js";
import { FunctionTotals } from "./function-totals.js";
import { TraceSample } from "./trace-sample.js";

/** Options of a {@link ProfileMerger}. */
export interface MergeOptions {
  /** Supplies the functions of counter-only raw profiles. */
  readonly correlate?: Correlator;
  /** Adds up profiles whose counters mean different things, such as front-end and IR ones. */
  readonly allowMixedKinds?: boolean;
  /** Up to release 15, sums stop at 2^64 - 1 and there are no pseudo counts. Later, and by default, at 2^64 - 3. */
  readonly llvmRelease?: number;
  /** How many temporal traces to keep. Defaults to 100. */
  readonly maxTraces?: number;
  /** How many functions of each trace to keep. Defaults to 10,000. */
  readonly maxTraceLength?: number;
}

/** Options of {@link ProfileMerger.add}. */
export interface AddOptions {
  /** Multiplies every count. From 1, the default, to 2^64 - 1. */
  readonly weight?: bigint | number;
  /** What later warnings and errors call this input. */
  readonly label?: string;
}

type Facts = RawRun["facts"];

/** A profile, or one module of a raw file, with its functions in the kernel. */
interface Part extends Omit<RawRun, "header"> {
  /** Whether it has functions or traces. Without either, its flags mean nothing. */
  readonly hasKind: boolean;
}

const OLD_BITMAPS_DROPPED: ProfileWarning = {
  code: "bitmap-mismatch",
  message: "the MC/DC bitmaps of LLVM 18 are left out, as later releases number their bits differently",
  remedy: "Merge the profiles of LLVM 18 apart from the others.",
};

/** Adds up profiles of any format and version, one at a time. Its memory does not grow with their number. */
export class ProfileMerger {
  private readonly kernel = new TableKernel();
  private readonly reader: RawReader;
  private readonly functions: FunctionTotals;
  private readonly traces: TraceSample;
  private readonly binaryIds = new ByteStringSet();
  private readonly vtableNames = new ByteStringSet();
  private readonly targetNames = new ByteStringSet();
  private readonly allowMixedKinds: boolean;
  private flags = NO_FLAGS;
  private origin = NO_ORIGIN;
  private hasFunctions = false;
  private first: { kind: string; label: string } | undefined;
  private lent: TableView | undefined;

  constructor(options: MergeOptions = {}) {
    const { llvmRelease, maxTraces = 100, maxTraceLength = 10_000 } = options;
    if (!(maxTraces >= 0 && maxTraceLength >= 0)) throw new RangeError("the limits of traces must be 0 or more");
    const hasPseudoCounts = llvmRelease === undefined || indexedVersionOfRelease(llvmRelease) >= SINCE.pseudoCounts;
    const arena = this.kernel.exports.newArena();
    this.reader = new RawReader(this.kernel, arena, options.correlate);
    this.functions = new FunctionTotals(this.kernel, arena, this.reader.names, hasPseudoCounts ? MAX_COUNT : U64_MAX);
    this.traces = new TraceSample(maxTraces, maxTraceLength);
    this.allowMixedKinds = options.allowMixedKinds ?? false;
  }

  /**
   * Adds a file's bytes or a profile, and keeps no view of either. If it throws, nothing was added. Returns what it had
   * to leave out.
   */
  add(input: Uint8Array | InstrProfile, options: AddOptions = {}): ProfileWarning[] {
    const { label = "an earlier input" } = options;
    const weight = BigInt(options.weight ?? 1);
    if (weight < 1n || weight > U64_MAX) throw new RangeError("weight must be from 1 to 2^64 - 1");
    const warnings: ProfileWarning[] = [];
    const onWarning = (warning: ProfileWarning): unknown => warnings.push(warning);
    this.kernel.withArena((arena) => {
      const parts = this.partsOf(arena, input, { onWarning });
      this.first = this.checkKinds(parts, label);
      for (const part of parts) this.addPart(part, weight, label, onWarning);
    });
    return warnings;
  }

  /** Reads a file as `add` does, with the same errors, but adds nothing. Returns what reading had to leave out. */
  check(bytes: Uint8Array): ProfileWarning[] {
    const warnings: ProfileWarning[] = [];
    const onWarning = (warning: ProfileWarning): unknown => warnings.push(warning);
    this.kernel.withArena((arena) => this.checkKinds(this.partsOf(arena, bytes, { onWarning }), "the same file"));
    return warnings;
  }

  /**
   * Whether `add` is sure to take another merger's sum with no mismatch and no counter overflow.
   * @deprecated This is a step of merging on several threads, which @profkit/profiles does.
   */
  fits(profile: InstrProfile): boolean {
    this.lent?.close();
    const isEmpty = profile.functions.layout.length === 0 && profile.traces.length === 0;
    const sameKind = !this.first || isEmpty || this.first.kind === profileKindOf(profile.flags);
    return sameKind && !this.bitmapsClash(profile) && this.functions.fits(profile.functions);
  }

  /** The sum so far. More can be added afterwards. */
  finish(): InstrProfile {
    const profile = this.view();
    const functions = copyOfTable(profile.functions);
    this.lent?.close();
    return { ...profile, functions };
  }

  /** The same without a copy, for `streamIndexedProfile`. It holds only until the merger is next used. */
  view(): InstrProfile {
    this.lent?.close();
    this.lent = this.functions.view();
    return {
      flags: this.flags,
      functions: this.lent.table,
      binaryIds: this.binaryIds.sorted(),
      traces: this.traces.traces,
      traceStreamSize: this.traces.streamSize,
      vtableNames: this.vtableNames.sorted(),
      targetNames: this.targetNames.sorted(),
      origin: this.origin,
    };
  }

  private partsOf(arena: number, input: Uint8Array | InstrProfile, options: WarningOptions): Part[] {
    const { kernel } = this;
    this.lent?.close();
    if (input instanceof Uint8Array && isRawProfile(input)) {
      return this.reader.read(input, options).map(({ facts, table, layout }) => {
        const length = layout?.length ?? kernel.view(BigUint64Array, kernel.column(table, COLUMN.hashes)).length;
        return { facts, table, layout, hasKind: length > 0 || facts.traces.length > 0 };
      });
    }
    const profile = input instanceof Uint8Array ? readProfile(input, options) : input;
    const hasKind = profile.functions.layout.length > 0 || profile.traces.length > 0;
    return [{ facts: profile, table: kernel.putTable(arena, profile.functions), hasKind }];
  }

  private checkKinds(parts: readonly Part[], label: string): typeof this.first {
    let { first } = this;
    for (const { facts } of parts.filter(({ hasKind }) => hasKind)) {
      const kind = profileKindOf(facts.flags);
      first ??= { kind, label };
      if (kind === first.kind || this.allowMixedKinds) continue;
      throw new FormatError({
        code: "mismatch",
        message: `unlike kinds: this profile is ${kind}, but ${first.label} is ${first.kind}`,
        remedy: "Their counters mean different things. Merge each kind apart, or allow mixed kinds.",
        remedyCode: "allow-mixed-kinds",
      });
    }
    return first;
  }

  private addPart(
    { facts: profile, table, layout, hasKind }: Part,
    weight: bigint,
    label: string,
    onWarning: (warning: ProfileWarning) => void,
  ): void {
    const clash = this.bitmapsClash(profile);
    const skipBitmaps = clash && profile.origin.bitmapNumbering === 18;
    if (clash) onWarning(OLD_BITMAPS_DROPPED);
    if (clash && !skipBitmaps) this.functions.forgetBitmaps();
    this.functions.add(table, layout, { weight, label, skipBitmaps, onWarning });
    this.traces.add(profile, weight, { onWarning });
    this.binaryIds.addAll(profile.binaryIds);
    this.vtableNames.addAll(profile.vtableNames);
    this.targetNames.addAll(profile.targetNames);
    // A profile with no functions lends its flags and origin only until one that has some comes.
    if (hasKind === this.hasFunctions) {
      this.flags = joinFlags(this.flags, profile.flags);
      this.origin = joinOrigins(this.origin, profile.origin);
    } else if (hasKind) {
      this.flags = profile.flags;
      this.origin = profile.origin;
    }
    this.hasFunctions ||= hasKind;
  }

  private bitmapsClash({ origin }: Facts): boolean {
    const [ours, theirs] = [this.origin.bitmapNumbering, origin.bitmapNumbering];
    return ours !== undefined && theirs !== undefined && ours !== theirs;
  }
}
