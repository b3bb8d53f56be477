import type { Diagnostic } from "@profkit/primitives";

/** A library's remedy names no flag or command. This is the wording here, by its `remedyCode`. */
const REMEDIES: Readonly<Record<string, string>> = {
  // Kinds of file
  inspect: "`profkit inspect` tells what a file is.",
  "misplaced-instrumentation": "`merge` and `show` take it without --sample and --memory.",
  "misplaced-heap": "Show it with --memory, and merge it without --sample.",
  "misplaced-sample": "`merge`, `show` and `overlap` take it with --sample, apart from other kinds.",
  "misplaced-binary": "`profkit inspect` tells what profile data it holds.",
  "show-heap": "--memory shows it.",

  // Inputs of a merge
  "skip-damaged": "`profkit merge --failure-mode=all` skips such inputs.",
  "allow-empty": "`profkit merge --allow-empty` writes an empty profile.",
  "max-skipped": "--max-skipped sets the limit.",
  "expect-inputs": "--expect-inputs sets the number.",
  "expect-runs": "--expect-runs sets the number.",
  "expect-shards": "A shard counts when its --report is among the inputs, with the profile that it wrote.",
  "same-watch-output": "Run it again with that -o, or remove that output to start afresh.",
  "finish-watch":
    "Some counts are only in its output. Run `merge --watch --delete` again with the same -o, and `-- true` to end at once.",

  // Comparing
  "compare-binary": "Pass two profiles. `profkit check` compares a profile with a binary.",
  "match-binary": "`profkit merge --match` with the same binaries carries the profile over to the new names.",
  "convert-for-release": "`profkit merge --llvm N` converts the profile for release N.",
  "compare-heap": "--memory compares the heap data.",
  "compare-context-sensitive": "--cs compares those.",
  "compare-with-diff": "`profkit diff` compares profiles of every kind.",

  // Instrumentation profiles
  "allow-mixed-kinds": "Their counters mean different things. Merge each kind apart, or pass --allow-mixed-kinds.",
  "convert-hashes": "Pass --llvm 22 to convert them, unless the profile is for llvm-cov.",
  "name-release": "If an older clang made the inputs, pass its release as --llvm.",
  "keep-vtable-names": "Make the indexed input with --keep-vtable-symbols, and without --sparse or a filter.",

  // Counter-only and heap profiles
  "name-correlated-binary":
    "Pass that binary as --debug-info, or as --binary-file if it was built with -profile-correlate=binary.",
  "correlate-by-binary": "It was built with -profile-correlate=binary: merge with --binary-file.",
  "correlate-unstripped":
    "Use the binary as it was before stripping. If it was built for debug-info correlation, use --debug-info.",
  "correlate-with-writer": "Pass the binary that wrote it with --debug-info or --binary-file.",
  "correlate-with-library":
    "Repeat --debug-info or --binary-file for the very program that wrote the profile, and each instrumented library.",
  "name-library": "--profiled-binary gives the lines of a library that has debug info.",
  "show-histograms": "`profkit heap top` shows them from the raw profiles.",
  "older-heap-version": "Update profkit, or merge the raw profiles again with an older --memprof-version.",
  "name-profiled-binary":
    "Name the program with --profiled-binary, or a folder that has it by build id with --debug-file-directory.",
  "names-from-binary": "--profiled-binary gives names, files and lines.",

  // Coverage
  "choose-architecture": "Choose one with --arch.",
  "unknown-source":
    "--path-equivalence=RECORDED,LOCAL says where the sources are now. Give further binaries with --object.",
  "moved-source": "The figures do not depend on it. --path-equivalence=RECORDED,LOCAL says where the sources are now.",
  "comments-need-source":
    "Say where the sources are with --path-equivalence, or leave the file out with --ignore-filename-regex.",

  // Sample profiles
  "one-build": "Merge only profiles of one build. `profkit check` tells which profile fits a binary.",
  "allow-truncated":
    "--allow-truncated uses the whole records that it has. Stop perf with Ctrl-C, so that it finishes the file.",
  "choose-event":
    "Record with `perf record -b`, or with `perf record -g -e cpu-clock:u` where that fails. --event counts any event.",
  "choose-other-event": "--event chooses another.",
  "ignore-stacks": "Pass --ignore-stack-samples, or make the profile at once.",
  "debug-binary": "Give the unstripped binary, or its debug file with --debug-binary.",
  "mapped-name": "Give the binary that was run. If it has been renamed since, give its old name with --mapped-name.",
};

/** The options whose flag is not their name with dashes. */
const FLAGS: Readonly<Record<string, string>> = {
  llvmRelease: "--llvm",
  remapping: "--remapping-file",
  addedSymbols: "--prof-sym-list",
};

export function remedyOf({ remedy, remedyCode = "" }: Pick<Diagnostic, "remedy" | "remedyCode">): string | undefined {
  return REMEDIES[remedyCode] ?? remedy;
}

/** The message of a diagnostic or an `OptionError`, with the flag in place of the option that it names. */
export function messageOf({ message, option }: Pick<Diagnostic, "message" | "option">): string {
  if (option === undefined) return message;
  return message.replace(option, FLAGS[option] ?? `--${option.replace(/[A-Z]/g, "-$&").toLowerCase()}`);
}
