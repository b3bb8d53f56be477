import { isPerfData, type PerfFileOptions } from "@profkit/perf-data";
import { type ByteSource, concatBytes, FormatError } from "@profkit/primitives";
import { estimateTraffic } from "../generate/block-estimates.js";
import { type BinaryTraffic, Traffic } from "../generate/traffic.js";
import { BinarySet, type Member, type RecordedBinary } from "./binary-set.js";
import { checkFit } from "./fit.js";
import { ADDRESSES, BRANCHES } from "./layout.js";
import { PerfDataSource } from "./perf-data-source.js";
import type { BinaryFigures } from "./sample-counter.js";
import { ScriptSource } from "./script-source.js";
import type { GenerationWarning, RecordingOptions, Source, SourceEnd } from "./source.js";

/** What a recording's samples hold: branch records, those with stacks, or bare addresses, which give an estimate. */
export type RecordingKind = "branches" | "stacks" | "addresses";

/** What a recording held, whichever binary it is of. */
export interface RecordingUsage {
  readonly kind: RecordingKind;
  readonly total: number;
  /** Taken while none of the binaries' code ran: in other files or the kernel. */
  readonly elsewhere: number;
  /** Without the branch records or the stack that the other samples have. */
  readonly incomplete: number;
  /** Dropped by the kernel because perf did not keep up. They are not part of `total`. */
  readonly lost: bigint;
}

export interface CountedBinary {
  readonly member: Member;
  readonly figures: BinaryFigures;
  /** A `FormatError` says why there is nothing to make a profile of. */
  readonly traffic: BinaryTraffic | FormatError;
}

export interface CountedRecording {
  readonly usage: RecordingUsage;
  readonly binaries: readonly CountedBinary[];
  readonly warnings: readonly GenerationWarning[];
}

const MAGIC_BYTES = 8;

/** Adds up a script or perf.data, which are told apart by their first bytes. It keeps counts, not samples. */
export class Recording {
  private readonly binaries: BinarySet;
  private readonly options: RecordingOptions;
  private head: Uint8Array = new Uint8Array(0);
  private source: Source | undefined;
  private failure: unknown;

  constructor(binaries: readonly RecordedBinary[], options: RecordingOptions) {
    this.binaries = new BinarySet(binaries);
    this.options = options;
  }

  push(chunk: Uint8Array): void {
    this.attempt(() => {
      if (this.source) return this.source.push(chunk);
      const wanted = MAGIC_BYTES - this.head.length;
      this.head = concatBytes([this.head, chunk.subarray(0, wanted)]);
      if (chunk.length >= wanted) this.start().push(chunk.subarray(wanted));
    });
  }

  readPerfData(file: ByteSource, progress: Pick<PerfFileOptions, "onProgress" | "signal">): void {
    const source = new PerfDataSource(this.binaries, this.options);
    this.source = source;
    this.attempt(() => source.read(file, progress));
  }

  /** Samples of another build of any of the binaries are an error. */
  finish(): CountedRecording {
    return this.attempt(() => {
      const source = this.source ?? this.start();
      const end = source.finish();
      const { counter } = source;
      const { exports } = counter.kernel;
      const kindNumber = exports.recordingKind();
      const kind = kindNumber === ADDRESSES ? "addresses" : kindNumber === BRANCHES ? "branches" : "stacks";
      const total = exports.totalSamples();
      const warnings = [...end.warnings];
      const traffic = counter.traffic();
      const binaries = this.binaries.members.map((member): CountedBinary => {
        const figures = counter.figuresOf(member);
        warnings.push(...this.checkBuild(member, figures, end));
        const lack = this.whyUnusable(member, figures, total);
        return { member, figures, traffic: lack ?? this.trafficOf(member, traffic[member.index], kind, end) };
      });
      const elsewhere = binaries.reduce((left, { figures }) => left - figures.running, total);
      const usage = { kind, total, elsewhere, incomplete: exports.incompleteSamples(), lost: end.lostSamples } as const;
      return { usage, binaries, warnings };
    });
  }

  private start(): Source {
    const isData = this.options.onlyPerfData || isPerfData(this.head);
    this.source = new (isData ? PerfDataSource : ScriptSource)(this.binaries, this.options);
    this.source.push(this.head);
    return this.source;
  }

  // An error drops the rest of its chunk, so going on would give a profile that silently lacks samples.
  private attempt<Result>(step: () => Result): Result {
    if (this.failure) throw this.failure;
    try {
      return step();
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  private checkBuild(member: Member, figures: BinaryFigures, { misfitRemedy }: SourceEnd): GenerationWarning[] {
    if (!member.isMapped && member.misfit) throw this.binaries.notMapped(member);
    const name = this.binaries.members.length > 1 ? member.names[0] : undefined;
    checkFit(figures, misfitRemedy, name);
    const { misfits, checked } = figures;
    if (misfits === 0) return [];
    const message = `${misfits} of ${checked} addresses do not fit the instructions of ${name ?? "the binary"}`;
    return [{ code: "unsure-binary", message, remedy: "Check that it is the build that ran." }];
  }

  private whyUnusable(member: Member, { used }: BinaryFigures, total: number): FormatError | undefined {
    if (!member.isMapped) return this.binaries.notMapped(member);
    if (used > 0) return undefined;
    return new FormatError({
      code: "missing",
      message: `none of the ${total} samples is usable and in this binary's code`,
      remedy: "Give the binary that was busy, or record for longer.",
    });
  }

  private trafficOf({ parts }: Member, counted: Traffic[], kind: RecordingKind, end: SourceEnd): BinaryTraffic {
    const isEstimate = kind === "addresses";
    const { ignoreStacks, estimateContexts = true } = this.options;
    const hasContexts = !ignoreStacks && (isEstimate ? end.hasStacks && estimateContexts : kind === "stacks");
    const contexts = isEstimate ? estimateTraffic(parts, counted, hasContexts) : counted;
    const addresses = isEstimate ? counted : undefined;
    return { contexts: contexts.length > 0 ? contexts : [new Traffic()], hasContexts, isEstimate, addresses };
  }
}
