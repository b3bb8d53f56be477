import {
  HeapMerger,
  type HeapProfile,
  type HeapWriteOptions,
  type HeapWritePlan,
  heapYamlLines,
  planHeapWrite,
  writeHeapSection,
} from "@profkit/memprof-format";
import type { ByteWriter } from "@profkit/primitives";
import { UsageError } from "../failure.js";
import type { InstrMergeOptions } from "../instrumentation/accumulator.js";
import type { Content } from "../io/output.js";
import type { MergeInput } from "../merge/accumulator.js";
import type { Warning } from "../terminal/warning-summary.js";
import { HeapReader } from "./heap-reader.js";

/** The whole output as text, or the section for an indexed file. Without `version`, the counters or `--llvm` decide. */
export type HeapOutput = { readonly text: Content } | { readonly version?: number; write(out: ByteWriter): void };

interface FinishContext {
  /** The container version that the counters would get by default, if there are any. */
  readonly countersVersion?: number;
  readonly onWarning: (warning: Warning) => void;
}

export function heapAccumulator(options: InstrMergeOptions): HeapAccumulator {
  if (options.function || options.excludeFunction || options.remappingFile !== undefined) {
    throw new UsageError("--function, --no-function and --remapping-file do not apply to heap profiles");
  }
  return new HeapAccumulator(options);
}

/** The heap side of a merge. It is made when the first input with heap data comes. */
export class HeapAccumulator {
  private readonly options: InstrMergeOptions;
  private readonly target: HeapWriteOptions;
  private readonly reader: HeapReader;
  private readonly merger = new HeapMerger();
  private readonly fieldsMet = new Set<string>();
  private madeBy: number | undefined;
  private isEmpty = true;

  constructor(options: InstrMergeOptions) {
    this.options = options;
    this.target = {
      llvmRelease: options.llvm,
      version: options.memprofVersion === undefined ? undefined : Number(options.memprofVersion),
      fullSchema: options.memprofFullSchema,
    };
    checkTarget(this.target);
    this.reader = new HeapReader(options);
  }

  /**
   * Reads a raw, YAML or indexed input, or throws a `FormatError`. The result adds it and does not throw: between the
   * two, the same file's counters are added.
   */
  prepare(bytes: Uint8Array, { weight }: MergeInput): () => void {
    const file = this.reader.read(bytes);
    const add = this.merger.prepare(file.profile, { weight });
    return (): void => {
      add();
      this.reader.keep(file);
      this.isEmpty = false;
      if (file.llvmRelease !== undefined) this.madeBy = Math.max(this.madeBy ?? 0, file.llvmRelease);
      for (const field of Object.keys(file.profile.contexts.fields)) this.fieldsMet.add(field);
    };
  }

  finish({ countersVersion, onWarning }: FinishContext): HeapOutput | undefined {
    if (this.isEmpty) return undefined;
    const { text, memprofFullSchema } = this.options;
    if (text && countersVersion !== undefined) {
      throw new UsageError("--text cannot hold counters and a heap profile in one file");
    }
    const profile = this.merger.finish();
    this.reader.printFindings(profile);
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
    if (text) return { text: yamlText(profile, target.llvmRelease) };
    return {
      version: target.llvmRelease === undefined ? containerFor(plan, countersVersion) : undefined,
      write: (out: ByteWriter): void => writeHeapSection(out, profile, target),
    };
  }
}

function checkTarget(target: HeapWriteOptions): void {
  try {
    planHeapWrite(new HeapMerger().finish(), target);
  } catch (error) {
    throw error instanceof RangeError ? new UsageError(error.message) : error;
  }
}

// The container's version also tells clang how counters were hashed, so theirs stays if the heap profile allows.
function containerFor(plan: HeapWritePlan, countersVersion: number | undefined): number | undefined {
  if (countersVersion === undefined) return plan.containerVersion;
  // Containers newer than the default one add nothing that a heap profile needs.
  const needed = Math.min(plan.containerVersion, planHeapWrite(new HeapMerger().finish()).containerVersion);
  return countersVersion >= needed ? undefined : needed;
}

function warnOfLosses({ version, dropped, unknownFields }: HeapWritePlan, onWarning: FinishContext["onWarning"]): void {
  if (dropped.length > 0) {
    const message = `MemProf version ${version} cannot hold the ${dropped.join(" or the ")}`;
    onWarning({ code: "data-dropped", message, remedy: "Version 4, for LLVM 21 and later, can." });
  }
  if (unknownFields.length > 0) {
    const message = `${unknownFields.length} fields that the inputs lack are written as 0, and clang 16 will find nothing cold`;
    onWarning({ code: "compatibility", message, remedy: "Merge the raw profiles, or files with the full schema." });
  }
}

function* yamlText(profile: HeapProfile, llvmRelease: number | undefined): Generator<string> {
  for (const line of heapYamlLines(profile, { llvmRelease })) yield `${line}\n`;
}
