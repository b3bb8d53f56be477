import type { Inspection } from "@profkit/profiles";
import { inspectPath } from "@profkit/profiles/node";
import { Command } from "commander";
import { examples, formatOption } from "../arguments/values.js";
import { addSearchOptions, type SearchOptions } from "../binaries/options.js";
import { reportFailure } from "../failure.js";
import { inspectionJson, inspectionLines } from "../inspect/text.js";
import { printJson, printLines } from "../io/output.js";
import { runJob } from "../job.js";
import { includeOption } from "../merge/options.js";

interface InspectFlags extends SearchOptions {
  readonly format: "text" | "json";
}

export const command: Command = addSearchOptions(new Command())
  .argument("<file...>", "profiles of any kind, binaries, folders or archives; - is standard input")
  .addOption(includeOption())
  .addOption(formatOption("text", "json"))
  .addHelpText("after", examples("profkit inspect default.profraw", "profkit inspect app *.profraw --format=json"))
  .action(inspect);

async function inspect(paths: readonly string[], flags: InspectFlags): Promise<void> {
  const all: Inspection[] = [];
  for (const path of paths) {
    for (const found of await runJob(flags, (options) => inspectPath(path, options)).catch(complain)) {
      if (flags.format === "text") printLines([...(all.length > 0 ? [""] : []), ...inspectionLines(found)]);
      if (found.damage) process.exitCode = 1;
      all.push(found);
    }
  }
  if (flags.format === "json") printJson(all.map(inspectionJson));
}

// One path that cannot be read does not keep the others from being inspected.
function complain(error: unknown): Inspection[] {
  process.exitCode = reportFailure(error);
  return [];
}
