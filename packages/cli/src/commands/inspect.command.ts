import { Command } from "commander";
import { examples, formatOption } from "../arguments/values.js";
import { addSearchOptions, type SearchOptions } from "../binaries/options.js";
import { CommandError, reportFailure } from "../failure.js";
import { inspectPath } from "../inspect/inspect-path.js";
import type { Inspection } from "../inspect/inspection.js";
import { commandText, inspectionLines } from "../inspect/text.js";
import { printJson, printLines } from "../io/output.js";

interface InspectOptions extends SearchOptions {
  readonly format: "text" | "json";
}

export const command: Command = addSearchOptions(new Command())
  .argument("<file...>", "profiles of any kind, or binaries; - is standard input")
  .addOption(formatOption("text", "json"))
  .addHelpText("after", examples("profkit inspect default.profraw", "profkit inspect app *.profraw --format=json"))
  .action(inspect);

function inspect(paths: readonly string[], options: InspectOptions): void {
  const all: Inspection[] = [];
  for (const path of paths) {
    for (const found of inspectOrComplain(path, options)) {
      if (options.format === "text") printLines([...(all.length > 0 ? [""] : []), ...inspectionLines(found)]);
      if (found.damage) process.exitCode = 1;
      all.push(found);
    }
  }
  if (options.format === "json") printJson(all.map(asJson));
}

function inspectOrComplain(path: string, options: SearchOptions): Inspection[] {
  try {
    return inspectPath(path, options);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    process.exitCode = reportFailure(error);
    return [];
  }
}

function asJson({ next, ...found }: Inspection): object {
  return { ...found, next: next && { reason: next.reason, command: commandText(next.command) } };
}
