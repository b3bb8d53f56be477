import type { GenerateFileOptions } from "@profkit/sample-profile/node";
import { type Command, Option } from "commander";
import { aliasOptions, refuseOptions } from "../arguments/llvm-spellings.js";
import { count64, decimal, integer } from "../arguments/values.js";

/** The options that shape a profile, under llvm-profgen's names. */
export interface ShapeOptions {
  readonly useOffset?: boolean;
  readonly useFirstLoadableSegmentAsBase?: true;
  readonly profileDensityThreshold?: number;
  readonly profileDensityCutoffHot?: number;
  readonly useDwarfCorrelation?: true;
  readonly loadFunctionFromSymbol?: boolean;
  readonly ignoreStackSamples?: true;
  readonly fillZeroForAllFuncs?: true;
  readonly updateTotalSamples?: true;
  readonly populateProfileSymbolList?: true;
  readonly markAllContextPreinlined?: true;
  readonly inferMissingFrames?: boolean;
  readonly maxSearchDepth?: number;
  readonly compressRecursion?: number;
  readonly csprofMaxContextDepth?: number;
  readonly csprofMaxUnsymbolizedContextDepth?: number;
  readonly genCsNestedProfile?: boolean;
  readonly generateMergedBaseProfiles?: true;
  readonly csprofMergeColdContext?: boolean;
  readonly csprofMaxColdContextDepth?: number;
  readonly trimColdProfile?: true;
  readonly profileSummaryHotCount?: bigint;
  readonly profileSummaryColdCount?: bigint;
  readonly profileSummaryCutoffHot?: number;
  readonly profileSummaryCutoffCold?: number;
  readonly csspgoPreinliner?: boolean;
  readonly csspgoReplayPreinline?: true;
  readonly useContextCostForPreinliner?: boolean;
  readonly csspgoPreinlinerMultiplierForPreviousInlining?: number;
  readonly sampleProfileHotInlineThreshold?: number;
  readonly sampleProfileColdInlineThreshold?: number;
  readonly sampleProfileInlineGrowthLimit?: number;
  readonly sampleProfileInlineLimitMin?: number;
  readonly sampleProfileInlineLimitMax?: number;
  readonly sortProfiledSccMember?: boolean;
}

type Row = [flags: string, description: string, parse?: ((text: string) => unknown) | typeof MAY_BE_ON];

/** Marks a switch that is not simply off by default. */
const MAY_BE_ON = Symbol();

const share = integer(0, 999_999);

const SHOWN: Readonly<Record<string, readonly Row[]>> = {
  Counts: [
    ["--use-dwarf-correlation", "count lines even if the binary has probes"],
    ["--ignore-stack-samples", "make a profile with no contexts even of samples with stacks"],
    ["--populate-profile-symbol-list", "list all functions, so that clang can tell a cold one from a new one"],
    ["--fill-zero-for-all-funcs", "give functions with no samples counts of 0"],
    ["--update-total-samples", "make each total the sum of its counts"],
    ["--trim-cold-profile", "leave out cold functions and contexts"],
    ["--profile-summary-hot-count <count>", "a context with a smaller total is cold", count64],
    ["--profile-summary-cold-count <count>", "a function with a smaller total is cold", count64],
  ],
  Contexts: [
    ["--csspgo-preinliner", "keep only the contexts that clang should inline (default; =0 turns it off)", MAY_BE_ON],
    ["--gen-cs-nested-profile", "write each context inside its caller (default; =0 turns it off)", MAY_BE_ON],
    ["--infer-missing-frames", "with probes: put back the frames of tail calls (default; =0 turns it off)", MAY_BE_ON],
    ["--csprof-merge-cold-context", "shorten cold contexts (default without the pre-inliner)", MAY_BE_ON],
    ["--csprof-max-cold-context-depth <frames>", "how many frames a cold context keeps (default: 1)", integer(1)],
    ["--csprof-max-context-depth <callers>", "how many callers any context keeps (default: -1, all)", limit],
  ],
};

const HIDDEN: readonly Row[] = [
  ["--use-offset", "=0: an unsymbolized profile holds addresses", MAY_BE_ON],
  ["--use-first-loadable-segment-as-base", "an unsymbolized profile's offsets count from the binary's first page"],
  ["--profile-density-threshold <density>", "warn below this density (default: 50)", decimal],
  ["--profile-density-cutoff-hot <millionths>", "the share of samples whose density counts", integer(0, 1e6)],
  ["--load-function-from-symbol", "with probes: =0 finds the functions in DWARF, not among the symbols", MAY_BE_ON],
  ["--csprof-max-unsymbolized-context-depth <calls>", "with probes: how many calls of a stack are kept", limit],
  ["--compress-recursion <frames>", "the longest repeated run of frames that is kept once (default: -1, any)", limit],
  ["--max-search-depth <calls>", "the longest chain of tail calls that is put back", integer()],
  ["--generate-merged-base-profiles", "also add each nested context to its function's own profile"],
  ["--mark-all-context-preinlined", "tell clang to inline every inlinee of the profile"],
  ["--profile-summary-cutoff-hot <millionths>", "the share of all counts that is hot (default: 990000)", share],
  ["--profile-summary-cutoff-cold <millionths>", "the share of all counts that is not cold (default: 999999)", share],
  ["--csspgo-replay-preinline", "pre-inline what the binary had inlined, and nothing else"],
  ["--use-context-cost-for-preinliner", "=0 measures size in counted locations, not bytes", MAY_BE_ON],
  [
    "--csspgo-preinliner-multiplier-for-previous-inlining <factor>",
    "the bonus of what was inlined (default: 100)",
    integer(),
  ],
  ["--sample-profile-hot-inline-threshold <size>", "a hundredth of the largest hot callee (default: 1500)", integer()],
  ["--sample-profile-cold-inline-threshold <size>", "a cold callee must be smaller (default: 0)", integer()],
  ["--sample-profile-inline-growth-limit <factor>", "how far a caller may grow (default: 12)", integer()],
  ["--sample-profile-inline-limit-min <size>", "any caller may grow to this size (default: 100)", integer()],
  ["--sample-profile-inline-limit-max <size>", "no caller grows past this size (default: 50000)", integer()],
  [
    "--sort-profiled-scc-member",
    "in a cycle of calls, take the hotter caller first (default; =0 turns it off)",
    MAY_BE_ON,
  ],
];

export function addShapeOptions(command: Command): void {
  function add([flags, description, parse]: Row): Option {
    const option = new Option(flags, description);
    command.addOption(typeof parse === "function" ? option.argParser(parse) : option);
    if (parse === MAY_BE_ON) command.addOption(new Option(flags.replace("--", "--no-"), `as ${flags}=0`).hideHelp());
    return option;
  }
  for (const [heading, rows] of Object.entries(SHOWN)) for (const row of rows) add(row).helpGroup(`${heading}:`);
  for (const row of HIDDEN) add(row).hideHelp();
}

export function addProfgenSpellings(command: Command): void {
  aliasOptions(command, { ps: "perfscript", pd: "perfdata", up: "unsymbolized-profile", symbols: "debug-binary" });
  refuseOptions(command, {
    "show-disassembly-only disassemble-functions show-canonical-fname show-source-locations":
      "profkit does not disassemble; use llvm-objdump",
    "show-pseudo-probe": "see `profkit probes dump`",
    "show-detailed-warning": "--report tells what became of the samples",
    "show-mmap-events": "`perf script --show-mmap-events` lists them",
    "data-access-perftrace extbinary-write-vtable-type-prof": "vtable profiles are not made from memory accesses",
    kernel: "only programs and shared libraries can be profiled",
    color: "messages have no colour",
    "print-options print-all-options": "--help gives the defaults",
  });
}

export function shapeOf(options: ShapeOptions): GenerateFileOptions {
  return {
    absoluteAddresses: options.useOffset === false,
    fromFirstSegment: options.useFirstLoadableSegmentAsBase,
    basis: options.useDwarfCorrelation && "lines",
    functionsFromSymbols: options.loadFunctionFromSymbol,
    ignoreStacks: options.ignoreStackSamples,
    zeroForAllFunctions: options.fillZeroForAllFuncs,
    totalsFromCounts: options.updateTotalSamples,
    symbolList: options.populateProfileSymbolList,
    markAllPreInlined: options.markAllContextPreinlined,
    inferTailCalls: options.inferMissingFrames,
    maxTailCalls: options.maxSearchDepth,
    maxRecursionLength: options.compressRecursion,
    maxContextDepth: options.csprofMaxContextDepth,
    maxStackDepth: options.csprofMaxUnsymbolizedContextDepth,
    nest: options.genCsNestedProfile,
    duplicateIntoBase: options.generateMergedBaseProfiles,
    mergeColdContexts: options.csprofMergeColdContext,
    coldContextDepth: options.csprofMaxColdContextDepth,
    trimCold: options.trimColdProfile,
    thresholds: {
      hotCount: options.profileSummaryHotCount,
      coldCount: options.profileSummaryColdCount,
      hotShare: options.profileSummaryCutoffHot,
      coldShare: options.profileSummaryCutoffCold,
    },
    preInliner: options.csspgoPreinliner !== false && {
      replay: options.csspgoReplayPreinline,
      useCodeSize: options.useContextCostForPreinliner,
      inlinedBonus: options.csspgoPreinlinerMultiplierForPreviousInlining,
      hotThreshold: options.sampleProfileHotInlineThreshold,
      coldThreshold: options.sampleProfileColdInlineThreshold,
      growthLimit: options.sampleProfileInlineGrowthLimit,
      minSize: options.sampleProfileInlineLimitMin,
      maxSize: options.sampleProfileInlineLimitMax,
      sortCycles: options.sortProfiledSccMember,
    },
  };
}

/** A whole number, or -1 for no limit. */
function limit(text: string): number {
  return text === "-1" ? Infinity : integer()(text);
}
