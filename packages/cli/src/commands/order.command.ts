import type { FunctionOrder } from "@profkit/instrprof-format";
import { order } from "@profkit/profiles";
import { readProfileAt } from "@profkit/profiles/node";
import { printable } from "@profkit/profiles/text";
import { Command } from "commander";
import { optionGroup } from "../arguments/option-groups.js";
import { examples, formatOption, integer } from "../arguments/values.js";
import { addSearchOptions } from "../binaries/options.js";
import { addCorrelationOptions, type CorrelationOptions } from "../correlation/options.js";
import { printJson, printLines } from "../io/output.js";
import { runJob } from "../job.js";

interface OrderFlags extends CorrelationOptions {
  readonly output: string;
  readonly format: "text" | "json";
  readonly numTestTraces?: number;
}

const MACH_O_NOTE =
  '# Warning: Mach-O may prefix symbols with "_" depending on the linkage and this output does not take that into account. Some post-processing may be required before passing to the linker via -order_file.';

export const command: Command = new Command()
  .argument("<profile>", "a profile with temporal traces, or a folder to merge first; - is standard input")
  .option("-o, --output <file>", "where to write", "-")
  .option(
    "--num-test-traces <count>",
    "keep this many of the last traces aside, and judge the order by them",
    integer(),
  )
  .addOption(formatOption("text", "json"))
  .addHelpText("after", examples("profkit order app.profdata -o app.order", "profkit order --num-test-traces=10 runs/"))
  .action(printOrder);

optionGroup(command, "Counter-only profiles", () => addCorrelationOptions(addSearchOptions(command)));

async function printOrder(path: string, flags: OrderFlags): Promise<void> {
  const result = await runJob({ ...flags, kind: "instrumentation" } as const, async (options) =>
    order(await readProfileAt(path, options), options),
  );
  if (flags.format === "json") printJson(result, flags.output);
  else printLines(orderLines(result), flags.output);
}

/** The text of `llvm-profdata order`, which linkers read. */
function* orderLines({ functions, pageFaultArea }: FunctionOrder): Generator<string> {
  yield `# Ordered ${functions.length} functions`;
  if (pageFaultArea !== undefined) {
    const area = Math.fround(pageFaultArea).toExponential(6);
    yield `# Total area under the page fault curve: ${area.replace(/\+(\d)$/, "+0$1")}`;
  }
  yield MACH_O_NOTE;
  for (const { symbol = "", file } of functions) {
    if (file !== undefined) yield `# ${printable(file)}`;
    yield printable(symbol);
  }
}
