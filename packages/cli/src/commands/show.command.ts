import { type ShowOptions, showMetadata } from "@profkit/profiles";
import { showFile } from "@profkit/profiles/node";
import type { Content } from "@profkit/profiles/text";
import { Command } from "commander";
import { type OptionGroup, optionGroup, refuseGiven, refuseOthers } from "../arguments/option-groups.js";
import { examples } from "../arguments/values.js";
import { addSearchOptions, SEARCH_HEADING } from "../binaries/options.js";
import { addCorrelationOptions, type CorrelationOptions, wantsCorrelation } from "../correlation/options.js";
import { UsageError } from "../failure.js";
import { addHeapShowOptions } from "../heap/merge-options.js";
import { addInstrShowOptions } from "../instrumentation/show-options.js";
import { files } from "../io/files.js";
import { type JobFlags, runJob } from "../job.js";
import { includeOption } from "../merge/options.js";
import { addSampleShowOptions } from "../samples/options.js";
import { addCommonShowOptions, addFunctionShowOptions } from "../show/options.js";
import { warn } from "../terminal/messages.js";

/** Most flags are the job's options by the same names. */
type ShowFlags = ShowOptions &
  JobFlags &
  CorrelationOptions & { readonly output: string; readonly sample?: true; readonly memory?: true };

export const command = new Command()
  .argument("[profile]", "the profile, or a folder or archive to merge first; - is standard input")
  .addHelpText(
    "after",
    examples("profkit show --all-functions --counts app.profdata", "profkit show --show-format=json app.profraw"),
  )
  .action(print);

addCommonShowOptions(command.addOption(includeOption()));
const groups = {
  functions: optionGroup(command, "Instrumentation and sample profiles", addFunctionShowOptions),
  counters: optionGroup(command, "Instrumentation profiles", addInstrShowOptions),
  correlation: optionGroup(
    command,
    "Counter-only profiles; with no profile, prints the binary's",
    addCorrelationOptions,
  ),
  heap: optionGroup(command, "Heap profiles", addHeapShowOptions),
  search: optionGroup(command, SEARCH_HEADING, addSearchOptions),
  samples: optionGroup(command, "Sample profiles", addSampleShowOptions),
};

const KINDS = {
  instrumentation: [groups.functions, groups.counters, groups.correlation, groups.search],
  heap: [groups.heap, groups.search],
  sample: [groups.functions, groups.samples],
} satisfies Record<string, OptionGroup[]>;

async function print(path: string | undefined, flags: ShowFlags): Promise<void> {
  if (flags.llvm !== undefined && !flags.memory) throw new UsageError("--llvm needs --memory");
  if (flags.profiledBinary && !flags.memory) throw new UsageError("--profiled-binary needs --memory");
  files.write(flags.output, await (path === undefined ? showBinaries(flags) : showProfile(path, flags)));
}

function showProfile(path: string, flags: ShowFlags): Promise<Content> {
  const kind = flags.sample ? "sample" : flags.memory ? "heap" : "instrumentation";
  refuseOthers(command, Object.values(groups), KINDS[kind], `${kind} profiles`);
  if (kind === "instrumentation" && flags.allFunctions && flags.function !== undefined) {
    warn("--function has no effect beside --all-functions");
  }
  return runJob({ ...flags, kind } as const, (options) => showFile(path, options));
}

function showBinaries(flags: ShowFlags): Promise<Content> {
  if (!wantsCorrelation(flags) || flags.sample || flags.memory) throw new UsageError("no profile was given");
  const others = Object.values(groups).filter((group) => group !== groups.correlation && group !== groups.search);
  const refused = others.flat().filter(({ long }) => long !== "--detailed-summary" && long !== "--show-prof-sym-list");
  refuseGiven(command, [refused], "does not apply to a binary's metadata");
  if (flags.binaryFile) throw new UsageError("--binary-file needs a profile, whose version gives the records' layout");
  if (flags.correlate) throw new UsageError("--correlate needs a profile, whose build id names the binary");
  return runJob(flags, (options) => showMetadata(flags.debugInfo ?? [], options));
}
