import { FormatError } from "@profkit/primitives";
import type { SampleWarning } from "@profkit/sample-format";
import { Byte } from "../binary/code.js";
import type { BinaryParts, ProfiledBinary } from "../binary/profiled-binary.js";
import { Mappings } from "../perf/mappings.js";
import type { PerfSample } from "../perf/sample.js";
import { ScriptParser } from "../perf/script-parser.js";
import { estimateTraffic } from "./block-estimates.js";
import { BranchCounter } from "./branch-counter.js";
import { Fit } from "./fit.js";
import { type GeneratedProfile, symbolize } from "./symbolize.js";
import type { Traffic } from "./traffic.js";

/** Options of a {@link PerfScriptReader}. */
export interface PerfScriptOptions {
  /** The file names, with no folder, that the binary may have had when it ran. A recorded build id overrides them. */
  readonly names: readonly string[];
  /** Makes a flat profile even of branch records that have stacks. */
  readonly ignoreStacks?: boolean;
}

/** What became of a script's samples. The last four add up to `total`. */
export interface SampleUsage {
  /** Branch records give the flat profile, with stacks the context-sensitive one, and bare addresses an estimate. */
  readonly kind: "branches" | "stacks" | "addresses";
  readonly total: number;
  readonly used: number;
  /** In other files or the kernel. */
  readonly outside: number;
  /** Taken in a prologue or an epilogue, where the stack cannot be trusted. */
  readonly unsureStack: number;
  /** Without the branch records or the stack that the other samples have. */
  readonly incomplete: number;
}

const FILE_OFFSETS_ADVICE = "Print the script with -G to leave the stacks out, or add dso to -F.";

/** Makes a profile from the text of `perf script`, given in chunks of any size. It keeps counts, not samples. */
export class PerfScriptReader {
  private readonly binary: BinaryParts;
  private readonly ignoreStacks: boolean;
  private readonly mappings: Mappings;
  private readonly parser: ScriptParser;
  private readonly branches: BranchCounter;
  private readonly branchFit = new Fit();
  private readonly addressFit = new Fit();
  private readonly samplesByOffset = new Map<number, number>();
  private kind: SampleUsage["kind"] = "addresses";
  private hadStacks = false;
  private failure: unknown;
  private usage = { total: 0, used: 0, outside: 0, unsureStack: 0, incomplete: 0 };

  constructor(binary: ProfiledBinary, { names, ignoreStacks = false }: PerfScriptOptions) {
    if (names.length === 0) throw new RangeError("the binary needs a name");
    this.binary = binary.parts;
    this.ignoreStacks = ignoreStacks;
    this.mappings = new Mappings(this.binary.image, names, binary.buildId);
    this.parser = new ScriptParser(this.mappings, (sample) => this.add(sample));
    this.branches = new BranchCounter(this.binary.code, this.binary.functions, this.branchFit);
  }

  /** Reads the next bytes of the script, which the caller may overwrite afterwards. After an error, all calls throw it. */
  push(chunk: Uint8Array): void {
    this.parse(() => this.parser.push(chunk));
  }

  /** Ends the script. Samples of another binary, or none that can be used, are a `FormatError`. */
  finish(): GeneratedProfile & { readonly usage: SampleUsage } {
    this.parse(() => this.parser.finish());
    this.check();
    const { profile, warnings } = symbolize(this.binary, this.traffic(), { isEstimate: this.kind === "addresses" });
    return { profile, warnings: [...this.warnings(), ...warnings], usage: { kind: this.kind, ...this.usage } };
  }

  // An error drops the rest of its chunk, so going on would give a profile that silently lacks samples.
  private parse(step: () => void): void {
    if (this.failure) throw this.failure;
    try {
      step();
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  private add(sample: PerfSample): void {
    if (this.kind === "addresses" && sample.branchCount > 0) {
      if (this.hadStacks && !sample.hasStack) {
        throw new FormatError({ code: "malformed", message: "a blank line parts a stack from its branch records" });
      }
      // A recording of branches has the odd sample without any, and may begin with some.
      this.kind = sample.hasStack ? "stacks" : "branches";
      this.usage = { ...this.usage, used: 0, outside: 0, incomplete: this.usage.total };
    }
    this.hadStacks ||= sample.hasStack;
    this.usage.total += sample.repeats;
    this.usage[this.kind === "addresses" ? this.addAddress(sample) : this.addBranches(sample)] += sample.repeats;
  }

  private addAddress({ frames, repeats }: PerfSample): "used" | "outside" {
    const offset = frames[0];
    const found = this.binary.code.at(offset);
    if (found !== Byte.notCode) this.addressFit.count(found !== Byte.invalid);
    if (found < Byte.next) return "outside";
    this.samplesByOffset.set(offset, (this.samplesByOffset.get(offset) ?? 0) + repeats);
    return "used";
  }

  private addBranches(sample: PerfSample): "used" | "outside" | "unsureStack" | "incomplete" {
    const withStacks = this.kind === "stacks";
    if (sample.branchCount === 0 || (withStacks && !sample.hasStack)) return "incomplete";
    if (!this.branches.keepOwnBranches(sample)) return "outside";
    if (withStacks && this.branches.hasUnsureStack(sample)) return "unsureStack";
    if (withStacks && !this.ignoreStacks) this.branches.addWithStack(sample);
    else this.branches.addFlat(sample);
    return "used";
  }

  private traffic(): Traffic | Traffic[] {
    if (this.kind === "addresses") return estimateTraffic(this.binary, this.samplesByOffset);
    return this.kind === "stacks" && !this.ignoreStacks ? this.branches.stacks.contexts : this.branches.flat;
  }

  private get fit(): Fit {
    return this.kind === "addresses" ? this.addressFit : this.branchFit;
  }

  private get guessedFiles(): boolean {
    return this.kind === "addresses" && this.parser.guessedFiles;
  }

  private get mayMixProcesses(): boolean {
    return this.parser.lacksPids && this.mappings.isAmbiguous;
  }

  private check(): void {
    const { total, used } = this.usage;
    if (total === 0)
      throw new FormatError({
        code: "missing",
        message: "the script has no samples",
        remedy: "Check what perf record and perf script printed.",
      });
    if (this.mappings.isEmpty && this.binary.isPositionIndependent) {
      throw new FormatError({
        code: "missing",
        message: "the script has no mapping events, so it does not say where the binary was loaded",
        remedy: "Add --show-mmap-events to perf script.",
      });
    }
    this.mappings.checkMapped();
    if (this.guessedFiles)
      this.fit.check(`Its stacks hold offsets into files that they do not name. ${FILE_OFFSETS_ADVICE}`);
    this.fit.check(
      this.mayMixProcesses ? "Another program ran at the same addresses. Add pid to the -F of perf script." : undefined,
    );
    if (used === 0) {
      throw new FormatError({
        code: "missing",
        message: `none of the ${total} samples is usable and in this binary's code`,
        remedy: "Give the binary that was busy, or record for longer.",
      });
    }
  }

  private warnings(): SampleWarning[] {
    const { misfits, checked } = this.fit;
    const doubts: [applies: boolean, message: string, remedy: string][] = [
      [
        this.mappings.isEmpty,
        "the script has no mapping events, so the binary is taken to have run at its link-time addresses",
        "Add --show-mmap-events to perf script.",
      ],
      [
        misfits > 0,
        `${misfits} of ${checked} addresses do not fit the binary's instructions`,
        "Check that it is the build that ran.",
      ],
      [
        this.mayMixProcesses,
        "another file was mapped at the binary's addresses, and the samples have no pid to tell them apart",
        "Add pid to the -F of perf script.",
      ],
      [
        this.guessedFiles,
        "the stacks hold offsets into files that they do not name, so a library's samples may count as the binary's",
        FILE_OFFSETS_ADVICE,
      ],
      [
        this.parser.lostInlinedLeaves,
        "some samples are marked as inlined and name no file, so they count as outside the binary",
        "Add --no-inline to perf script.",
      ],
    ];
    return doubts.flatMap(([applies, message, remedy]) =>
      applies ? [{ code: "unsure-binary", message, remedy }] : [],
    );
  }
}
