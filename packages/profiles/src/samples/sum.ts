import { LLVM_RELEASES } from "@profkit/llvm-support";
import { type Diagnostic, FormatError } from "@profkit/primitives";
import {
  contextText,
  readSampleProfile,
  renameSamples,
  type SampleFileOutcome,
  type SampleFormat,
  SampleMerger,
  type SampleProfile,
  sampleVersionOf,
} from "@profkit/sample-format";
import { type OnDiagnostic, OptionError } from "../job/job.js";
import {
  type Addend,
  allFiltered,
  type CommonMergeOptions,
  filterOption,
  passesFilters,
  type Sum,
} from "../job/sum.js";
import { counted } from "../text/figures.js";
import type { LoadedSamples } from "./load.js";
import { withBuildNames } from "./renaming.js";
import { type ReshapeOptions, reshaped } from "./reshape.js";
import { checkSampleFormat, type SampleFileOptions, sampleFile } from "./write.js";

/** The options of a merge of sample profiles. */
export interface SampleMergeOptions extends CommonMergeOptions, SampleFileOptions, ReshapeOptions {
  /** Leaves out the inputs' symbol lists. */
  readonly dropProfileSymbolList?: boolean;
}

const CONFLICT_REMEDY = { remedy: "Merge only profiles of one build.", remedyCode: "one-build" };
const MIXED_DISCRIMINATORS: Diagnostic = {
  code: "mixed-discriminators",
  message: "only some inputs are marked as having flow-sensitive discriminators; the output is marked so",
  remedy: "Text cannot hold that mark. Otherwise, merge only profiles of one build.",
};

/** Sums sample profiles. */
export class SampleSum implements Sum<LoadedSamples> {
  private readonly merger = new SampleMerger();
  private readonly options: SampleMergeOptions;
  private readonly format: SampleFormat;
  private droppedSamples = 0n;
  /** The newest release that may have written an input. */
  private madeBy = 0;
  private hasFunctions = false;

  constructor(options: SampleMergeOptions) {
    if (options.allowMixedKinds) throw new OptionError("allowMixedKinds", "does not apply to sample profiles");
    this.options = options;
    this.format = options.format ?? "extbinary";
    checkSampleFormat(this.format, options);
  }

  add(addend: Addend): Diagnostic[] {
    const { bytes, weight } = addend;
    const warnings: Diagnostic[] = [];
    const { conflicts, saturated, mixedDiscriminators, traits, isEmpty } = this.addFile(addend, (warning) =>
      warnings.push(warning),
    );
    for (const { name, keptFrom, droppedSamples } of conflicts) {
      this.droppedSamples += droppedSamples * weight;
      warnings.push({
        code: "checksum-mismatch",
        message: "a function's checksum differs from that in an earlier input, so its later samples are left out",
        ...CONFLICT_REMEDY,
        functionName: name,
        earlierInput: keptFrom,
      });
    }
    if (mixedDiscriminators && !this.options.profileIsfs) warnings.push(MIXED_DISCRIMINATORS);
    if (saturated) warnings.push({ code: "overflow", message: "a count overflowed and stays at 2^64 - 1" });
    if (isEmpty) warnings.push({ code: "empty", message: "a profile holds no function" });
    this.madeBy = Math.max(this.madeBy, sampleVersionOf(bytes, traits).writers?.newest ?? LLVM_RELEASES.newest);
    this.hasFunctions ||= !isEmpty;
    return warnings;
  }

  write(onWarning: OnDiagnostic): Uint8Array {
    const llvmRelease =
      this.options.llvmRelease ?? (this.madeBy > 0 && this.madeBy < LLVM_RELEASES.newest ? this.madeBy : undefined);
    return sampleFile(this.profile(onWarning).profile, this.format, { ...this.options, llvmRelease }, onWarning);
  }

  profile(onWarning: OnDiagnostic): LoadedSamples {
    // llvm-profgen writes such a profile, and exits with 0, when it is given the wrong binary.
    if (!this.hasFunctions && !this.options.allowEmpty) {
      const message = "nothing was written: no input holds a function";
      throw new FormatError({ code: "missing", message, remedyCode: "allow-empty" });
    }
    if (this.droppedSamples > 0n) {
      onWarning({
        code: "left-out",
        message: `checksum conflicts cost ${counted(this.droppedSamples, "sample")} in all`,
      });
    }
    for (const functionName of this.merger.namesWithSeveralChecksums()) {
      const message =
        "a function has different checksums under different callers, so clang will use only some of its samples";
      onWarning({ code: "checksum-mismatch", message, ...CONFLICT_REMEDY, functionName });
    }
    return { kind: "sample", profile: this.transformed(onWarning) };
  }

  private addFile({ bytes, label, weight }: Addend, onWarning: OnDiagnostic): SampleFileOutcome {
    const { remapping } = this.options;
    if (!remapping) return this.merger.addFile(bytes, { weight, label, onWarning });
    const profile = renameSamples(readSampleProfile(bytes, { onWarning }), remapping);
    return { ...this.merger.add(profile, { weight, label }), traits: profile, isEmpty: profile.functions.length === 0 };
  }

  private transformed(onWarning: OnDiagnostic): SampleProfile {
    const { options } = this;
    const profile = reshaped(withBuildNames(this.merger.finish(), options, onWarning), options, onWarning);
    if (this.hasFunctions && profile.functions.length === 0 && !options.allowEmpty) {
      throw new FormatError({
        code: "missing",
        message: "nothing was written: every context is cold",
        remedyCode: "allow-empty",
      });
    }
    const filter = filterOption(options);
    if (filter) {
      if (profile.md5Names) throw new OptionError(filter, "cannot match names that are hashed");
      profile.functions = profile.functions.filter((samples) => passesFilters(contextText(samples), options));
      if (profile.functions.length === 0) allFiltered(options, onWarning);
    }
    const symbols = [
      ...new Set([...(options.dropProfileSymbolList ? [] : profile.symbols), ...(options.addedSymbols ?? [])]),
    ];
    const symbolHashes = options.dropProfileSymbolList ? undefined : profile.symbolHashes;
    return { ...profile, symbols, symbolHashes, partial: options.genPartialProfile || profile.partial };
  }
}
