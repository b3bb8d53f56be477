import { LLVM_RELEASES } from "@profkit/llvm-support";
import { decodeText, TextLines } from "@profkit/primitives";
import {
  contextText,
  renameSamples,
  type SampleFormat,
  SampleMerger,
  type SampleProfile,
  sampleVersionOf,
} from "@profkit/sample-profile";
import { CommandError, UsageError, withFile } from "../failure.js";
import { readInput } from "../io/input.js";
import type { Accumulator, MergeInput } from "../merge/accumulator.js";
import { ALL_FILTERED, type CommonMergeOptions, passesFilters } from "../merge/options.js";
import { readRemapping } from "../merge/remapping.js";
import { counted } from "../terminal/text.js";
import type { Warning } from "../terminal/warning-summary.js";
import type { SampleMergeOptions } from "./options.js";
import { readSamples } from "./read.js";
import { checkFormatOptions, sampleFile } from "./write.js";

type Options = CommonMergeOptions & SampleMergeOptions;

const CONFLICT_REMEDY = "Merge only profiles of one build. `profkit probes stale` tells which profile fits a binary.";
const MIXED_DISCRIMINATORS: Warning = {
  code: "mixed-discriminators",
  message: "only some inputs are marked as having flow-sensitive discriminators; the output is marked so",
  remedy: "Text cannot hold that mark. Otherwise, merge only profiles of one build.",
};

/** `merge --sample`. */
export function sampleAccumulator(options: Options): Accumulator {
  return new SampleAccumulator(options);
}

class SampleAccumulator implements Accumulator {
  private readonly merger = new SampleMerger();
  private readonly options: Options;
  private readonly format: SampleFormat;
  private readonly newNames: ReadonlyMap<string, string> | undefined;
  private readonly addedSymbols: readonly string[];
  private droppedSamples = 0n;
  /** The newest release that may have written an input. */
  private madeBy = 0;
  private hasFunctions = false;

  constructor(options: Options) {
    if (options.allowMixedKinds) throw new UsageError("--allow-mixed-kinds does not apply to sample profiles");
    this.options = options;
    this.format = options.text ? "text" : options.binary ? "binary" : "extbinary";
    checkFormatOptions(this.format, options);
    this.newNames = options.remappingFile === undefined ? undefined : readRemapping(options.remappingFile);
    this.addedSymbols = options.profSymList === undefined ? [] : readSymbolList(options.profSymList);
  }

  add(bytes: Uint8Array, { path, weight }: MergeInput): Warning[] {
    const warnings: Warning[] = [];
    const profile = readSamples(bytes, { onWarning: (warning) => warnings.push(warning) });
    const renamed = this.newNames ? renameSamples(profile, this.newNames) : profile;
    const { conflicts, saturated, mixedDiscriminators } = this.merger.add(renamed, { weight, label: path });
    for (const { name, keptFrom, droppedSamples } of conflicts) {
      this.droppedSamples += droppedSamples * weight;
      warnings.push({
        code: "checksum-mismatch",
        message: "a function's checksum differs from that in an earlier input, so its later samples are left out",
        remedy: CONFLICT_REMEDY,
        functionName: name,
        earlierInput: keptFrom,
      });
    }
    if (mixedDiscriminators) warnings.push(MIXED_DISCRIMINATORS);
    if (saturated) warnings.push({ code: "overflow", message: "a count overflowed and stays at 2^64 - 1" });
    if (profile.functions.length === 0) warnings.push({ code: "empty", message: "a profile holds no function" });
    this.madeBy = Math.max(this.madeBy, sampleVersionOf(bytes, profile).writers?.newest ?? LLVM_RELEASES.newest);
    this.hasFunctions ||= profile.functions.length > 0;
    return warnings;
  }

  finish(onWarning: (warning: Warning) => void): Uint8Array {
    // llvm-profgen writes such a profile, and exits with 0, when it is given the wrong binary.
    if (!this.hasFunctions && !this.options.allowEmpty) {
      throw new CommandError("nothing was written: no input holds a function", {
        remedy: "--allow-empty writes an empty profile.",
      });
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
      onWarning({ code: "checksum-mismatch", message, remedy: CONFLICT_REMEDY, functionName });
    }
    const llvm = this.options.llvm ?? (this.madeBy || undefined);
    return sampleFile(this.transformed(onWarning), this.format, { ...this.options, llvm }, onWarning);
  }

  private transformed(onWarning: (warning: Warning) => void): SampleProfile {
    const { options } = this;
    const profile = this.merger.finish();
    if (options.function || options.excludeFunction) {
      if (profile.md5Names) throw new CommandError("--function and --no-function cannot match names that are hashed");
      profile.functions = profile.functions.filter((samples) => passesFilters(contextText(samples), options));
      if (profile.functions.length === 0) onWarning(ALL_FILTERED);
    }
    const symbols = [...new Set([...(options.dropProfileSymbolList ? [] : profile.symbols), ...this.addedSymbols])];
    return { ...profile, symbols, partial: options.genPartialProfile ?? profile.partial };
  }
}

function readSymbolList(path: string): string[] {
  return withFile(path, () => {
    const symbols: string[] = [];
    for (const lines = new TextLines(readInput(path)); lines.next(); ) symbols.push(decodeText(lines.bytes()).trim());
    return symbols;
  });
}
