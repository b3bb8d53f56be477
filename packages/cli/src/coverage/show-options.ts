import { type Command, InvalidArgumentError, Option } from "commander";
import { formatOption, integer, percent } from "../arguments/values.js";
import { addSwitchPair, type CoverageFlags } from "./options.js";

export interface ShowFlags extends CoverageFlags {
  readonly format: "text" | "html";
  readonly outputDir?: string;
  readonly showLineCounts?: boolean;
  readonly showRegions?: true;
  readonly showLineCountsOrRegions?: true;
  readonly showBranches?: "count" | "percent";
  readonly showMcdc?: true;
  readonly showExpansions?: true;
  readonly showInstantiations?: boolean;
  readonly showDirectoryCoverage?: true;
  readonly showCreatedTime?: boolean;
  readonly binaryCounters?: true;
  readonly projectTitle?: string;
  readonly tabSize?: number;
  readonly coverageWatermark?: [low: number, high: number];
}

export function addShowOptions(command: Command): void {
  command
    .addOption(formatOption("text", "html"))
    .option("-o, --output-dir <folder>", "write files there; HTML needs it")
    .addOption(new Option("--show-branches <style>", "show each branch's outcomes").choices(["count", "percent"]))
    .option("--show-mcdc", "show each decision's test vectors and pairs")
    .option("--show-expansions", "show the text and counts of macros where they are used")
    .option("--show-regions", "show the counts of regions, and not of lines")
    .option("--show-line-counts-or-regions", "show the counts of both");
  addSwitchPair(command, "show-line-counts", "show the counts of lines (default)");
  addSwitchPair(command, "show-instantiations", "show each instantiation of a template (default; =false hides them)");
  addSwitchPair(command, "show-created-time", "say when the files were made (default; =false hides it)");
  command
    .option("--binary-counters", "show 1 for any count above 0")
    .option("--project-title <title>", "the heading of the files")
    .option("--tab-size <columns>", "in HTML, the width of a tab (default: 2)", integer(0, 64))
    .option("--coverage-watermark <high,low>", "in HTML, where green and red begin (default: 100,80)", watermarks)
    .option("--show-directory-coverage", "HTML always has figures for each folder")
    .option("--summary-only", "as in llvm-cov, this has no effect here");
}

/** When the output was made, unless the flags hide it. */
export function createdTime({ showCreatedTime }: ShowFlags): string | undefined {
  const time = new Date(1000 * Number(process.env.SOURCE_DATE_EPOCH) || Date.now());
  return showCreatedTime === false ? undefined : `${time.toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

function watermarks(text: string): [low: number, high: number] {
  const [high, low, ...rest] = text.split(",").map(percent);
  if (rest.length === 0 && high > low) return [low, high];
  throw new InvalidArgumentError("It must be two percentages, the higher first.");
}
