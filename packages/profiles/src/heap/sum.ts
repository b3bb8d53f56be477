import type { IndexedWriteOptions } from "@profkit/instrprof-format";
import {
  HeapMerger,
  type HeapProfile,
  type HeapWriteOptions,
  type HeapWritePlan,
  heapVersionOf,
  heapYamlLines,
  isRawHeapProfile,
  planHeapWrite,
  writeHeapSection,
} from "@profkit/memprof-format";
import { type Diagnostic, FormatError } from "@profkit/primitives";
import { type OnDiagnostic, OptionError, type SummedHeap } from "../job/job.js";
import { type Addend, type CommonMergeOptions, filterOption } from "../job/sum.js";
import { type Content, terminated } from "../text/content.js";
import { HeapReader, type HeapReadOptions } from "./heap-reader.js";

/** The options of a merge of heap profiles. */
export interface HeapMergeOptions extends CommonMergeOptions, HeapReadOptions {
  /** 0, 2, 3 or 4. Defaults to one that the clang behind the inputs reads. */
  readonly memprofVersion?: number;
  /** Keeps every field, not only the four that clang reads. */
  readonly memprofFullSchema?: boolean;
  /** Leaves out of the sum the fields that its file will not hold, which saves time and memory. `mergeFiles` always does. */
  readonly writtenFieldsOnly?: boolean;
}

/** The whole output as text, or the section for an indexed file. Without `version`, the counters or the release decide. */
export type HeapOutput =
  { readonly text: Content } | { readonly version?: number; readonly write: IndexedWriteOptions["writeMemProf"] };

interface FinishContext {
  /** The container version that the counters would get by default, if there are any. */
  readonly countersVersion?: number;
  readonly onWarning: OnDiagnostic;
}

const HISTOGRAMS_DROPPED: Diagnostic = {
  code: "data-dropped",
  message: "the access histograms are left out: only raw heap profiles can hold them",
  remedy: "Keep the raw profiles.",
  remedyCode: "show-histograms",
};

/** The heap side of a merge. It is made when the first input with heap data comes. */
export class HeapSum {
  private readonly options: HeapMergeOptions;
  private readonly target: HeapWriteOptions;
  private readonly reader: HeapReader;
  private readonly merger = new HeapMerger();
  private readonly fieldsMet = new Set<string>();
  private madeBy: number | undefined;
  private isEmpty = true;
  private isAllRaw = true;
  private notes: Diagnostic[] | undefined;

  constructor(options: HeapMergeOptions) {
    const renaming = filterOption(options) ?? (options.remapping && "remapping") ?? (options.match && "match");
    if (renaming) throw new OptionError(renaming, "does not apply to heap profiles");
    this.options = options;
    this.target = {
      llvmRelease: options.llvmRelease,
      version: options.memprofVersion,
      fullSchema: options.memprofFullSchema,
    };
    checkTarget(this.target);
    this.reader = new HeapReader({ ...options, onProgress: undefined });
  }

  /**
   * Reads a raw, YAML or indexed input, or throws a `FormatError`. The result adds it and can only run out of memory:
   * between the two, the same file's counters are added.
   */
  prepare(input: Addend): () => void {
    const file = this.reader.read(input, this.needsOnlyHints(input.bytes));
    const add = this.merger.prepare(file.profile, { weight: input.weight });
    return (): void => {
      add();
      this.reader.keep(file);
      this.isEmpty = false;
      this.isAllRaw &&= file.format === "raw";
      this.notes = undefined;
      if (file.llvmRelease !== undefined) this.madeBy = Math.max(this.madeBy ?? 0, file.llvmRelease);
      for (const field of Object.keys(file.profile.contexts.fields)) this.fieldsMet.add(field);
    };
  }

  // Unless the options decide the schema, the newest input does, so one that calls for the short schema settles it.
  private needsOnlyHints(bytes: Uint8Array): boolean {
    const { writtenFieldsOnly, format, memprofFullSchema } = this.options;
    if (!writtenFieldsOnly || format === "text" || memprofFullSchema || !isRawHeapProfile(bytes)) return false;
    const madeBy = heapVersionOf(bytes).writers?.oldest;
    return planHeapWrite(new HeapMerger().finish(), { ...this.target, madeBy }).version > 0;
  }

  /** The sum, with its frames named. */
  summed(onDiagnostic: OnDiagnostic): SummedHeap {
    const sum = this.merger.finish();
    const profile = this.isAllRaw ? sum : this.reader.named(sum);
    return {
      profile,
      hasEveryByte: this.isAllRaw && !!this.options.everyByte,
      notes: this.report(onDiagnostic, profile),
    };
  }

  private report(onDiagnostic: OnDiagnostic, profile: HeapProfile): Diagnostic[] {
    if (this.notes) return this.notes;
    this.notes = [...this.reader.findings(profile)];
    for (const note of this.notes) onDiagnostic(note);
    return this.notes;
  }

  finish({ countersVersion, onWarning }: FinishContext): HeapOutput | undefined {
    if (this.isEmpty) return undefined;
    const { format, memprofFullSchema } = this.options;
    const text = format === "text";
    if (text && countersVersion !== undefined) {
      throw new FormatError({
        code: "unsupported",
        message: "text cannot hold counters and a heap profile in one file",
      });
    }
    const profile = this.merger.finish();
    this.report(onWarning, profile);
    if (profile.contexts.histograms.size > 0 && !this.options.everyByte) onWarning(HISTOGRAMS_DROPPED);
    const lostFields = this.fieldsMet.size - Object.keys(profile.contexts.fields).length;
    if (lostFields > 0 && (text || memprofFullSchema)) {
      onWarning({
        code: "data-dropped",
        message: `${lostFields} fields of the heap profile are left out, as some input lacks them`,
      });
    }
    const target = { ...this.target, madeBy: text ? undefined : this.madeBy };
    const plan = planHeapWrite(profile, target);
    warnOfLosses(text ? { ...plan, unknownFields: [] } : plan, onWarning);
    if (text) return { text: terminated(heapYamlLines(profile, { llvmRelease: target.llvmRelease })) };
    return {
      version: target.llvmRelease === undefined ? containerFor(plan, countersVersion) : undefined,
      write: (out, later): void => writeHeapSection(out, profile, target, later),
    };
  }
}

function checkTarget(target: HeapWriteOptions): void {
  try {
    planHeapWrite(new HeapMerger().finish(), target);
  } catch (error) {
    throw error instanceof RangeError ? new OptionError("memprofVersion", `does not fit: ${error.message}`) : error;
  }
}

// The container's version also tells clang how counters were hashed, so theirs stays if the heap profile allows.
function containerFor(plan: HeapWritePlan, countersVersion: number | undefined): number | undefined {
  if (countersVersion === undefined) return plan.containerVersion;
  // Containers newer than the default one add nothing that a heap profile needs.
  const needed = Math.min(plan.containerVersion, planHeapWrite(new HeapMerger().finish()).containerVersion);
  return countersVersion >= needed ? undefined : needed;
}

function warnOfLosses({ version, dropped, unknownFields }: HeapWritePlan, onWarning: OnDiagnostic): void {
  if (dropped.length > 0) {
    const message = `MemProf version ${version} cannot hold the ${dropped.join(" or the ")}`;
    onWarning({ code: "data-dropped", message, remedy: "Version 4, for LLVM 21 and later, can." });
  }
  if (unknownFields.length > 0) {
    const message = `${unknownFields.length} fields that the inputs lack are written as 0, and clang 16 will find nothing cold`;
    onWarning({ code: "compatibility", message, remedy: "Merge the raw profiles, or files with the full schema." });
  }
}
