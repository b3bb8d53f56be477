import { Command } from "commander";
import { type OptionGroup, optionGroup, refuseGiven, refuseOthers } from "../arguments/option-groups.js";
import { examples } from "../arguments/values.js";
import { addSearchOptions, SEARCH_HEADING } from "../binaries/options.js";
import { addCorrelationOptions, wantsCorrelation } from "../correlation/options.js";
import { UsageError } from "../failure.js";
import { addHeapShowOptions } from "../heap/merge-options.js";
import { addInstrShowOptions, type InstrShowOptions } from "../instrumentation/show-options.js";
import { addSampleShowOptions } from "../samples/options.js";
import { addCommonShowOptions, addFunctionShowOptions } from "../show-options.js";

type ShowOptions = InstrShowOptions & { readonly sample?: true; readonly memory?: true };

export const command = new Command()
  .argument("[profile]", "the profile; - is standard input")
  .addHelpText(
    "after",
    examples("profkit show --all-functions --counts app.profdata", "profkit show --show-format=json app.profraw"),
  )
  .action(show);

addCommonShowOptions(command);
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

async function show(path: string | undefined, options: ShowOptions): Promise<void> {
  const allowOnly = (what: string, ...allowed: OptionGroup[]): void =>
    refuseOthers(command, Object.values(groups), allowed, what);
  if (options.llvm !== undefined && !options.memory) throw new UsageError("--llvm needs --memory");
  if (path === undefined) {
    if (!wantsCorrelation(options) || options.sample || options.memory) throw new UsageError("no profile was given");
    const others = Object.values(groups).filter((group) => group !== groups.correlation && group !== groups.search);
    const refused = others
      .flat()
      .filter(({ long }) => long !== "--detailed-summary" && long !== "--show-prof-sym-list");
    refuseGiven(command, [refused], "does not apply to a binary's metadata");
    (await import("../correlation/show.js")).showCorrelationData(options);
  } else if (options.sample) {
    allowOnly("sample profiles", groups.functions, groups.samples);
    (await import("../samples/show.js")).showSampleProfile(path, options);
  } else if (options.memory) {
    allowOnly("heap profiles", groups.heap, groups.search);
    (await import("../heap/show.js")).showHeapProfile(path, options);
  } else {
    allowOnly("instrumentation profiles", groups.functions, groups.counters, groups.correlation, groups.search);
    await (await import("../instrumentation/show.js")).showInstrProfile(path, options);
  }
}
