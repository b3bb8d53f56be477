import type { Inspection, NextStep } from "@profkit/profiles";
import { shellWord } from "../terminal/text.js";

const RUN_AND_MERGE = "Run it, then merge the profiles that it writes";
const MERGE_RUNS = "profkit merge PROFILES -o merged.profdata";

/** Each step's reason and command. `@` stands for the inspected file, and a word in capitals is for the user to fill in. */
const STEPS: Readonly<Record<NextStep, readonly [reason: string, command: string]>> = {
  merge: ["Index it for clang, rustc and llvm-cov", "profkit merge @ -o merged.profdata"],
  "merge-folder": ["Merge the profiles in it", "profkit merge @ -o merged.profdata"],
  "merge-with-binary": [
    "Merge it with the binary that wrote it; for -profile-correlate=binary, use --binary-file",
    "profkit merge @ --debug-info BINARY -o merged.profdata",
  ],
  "merge-without": [
    "Merge the other runs without it",
    "profkit merge PROFILES --failure-mode=all --max-skipped 1 -o merged.profdata",
  ],
  view: ["See it as a page", "profkit report @ -o page.html"],
  "rank-sites": [
    "Rank its allocation sites, named from the program that wrote it",
    "profkit heap top @ --profiled-binary BINARY",
  ],
  "check-probes": ["Check that it still matches a build", "profkit check @ --binary BINARY"],
  generate: ["Turn it into a profile", "profkit probes profile --binary BINARY --perfscript @ -o app.prof"],
  "generate-from-ranges": [
    "Turn it into a profile",
    "profkit probes profile --binary BINARY --unsymbolized-profile @ -o app.prof",
  ],
  "print-recording": [
    "Print it for `profkit probes profile`; leave out brstack if it has no branch records",
    "perf script -F pid,ip,brstack --show-mmap-events -i @",
  ],
  "probe-sizes": ["See where the probe sections' bytes go", "profkit probes stats @"],
  "run-and-rank": ["Run it, then rank its allocation sites", "profkit heap top PROFILE --profiled-binary @"],
  "run-and-merge": [RUN_AND_MERGE, MERGE_RUNS],
  "run-and-merge-by-debug-info": [RUN_AND_MERGE, `${MERGE_RUNS} --debug-info @`],
  "run-and-merge-by-sections": [RUN_AND_MERGE, `${MERGE_RUNS} --binary-file @`],
};

/** What to do next with an inspected file, as a line for a shell. */
export function nextStepOf({ next, path, kind }: Inspection): { reason: string; command: string } | undefined {
  if (next === undefined) return undefined;
  const [reason, template] = STEPS[next];
  const command = kind === "heap" ? template.replace("PROFILES", "$& --profiled-binary BINARY") : template;
  // Such a path would be taken for an option or a response file.
  const argument = /^[-@]./.test(path) ? `./${path}` : path;
  return { reason, command: command.replace("@", () => shellWord(argument)) };
}
