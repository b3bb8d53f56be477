import { basename } from "node:path";
import { isatty } from "node:tty";
import type { Binary } from "@profkit/binary";
import { demangle } from "@profkit/binary/demangle";
import { withInput } from "@profkit/primitives";
import { commonKind, kindsIn, loadProfile } from "@profkit/profiles";
import { readBinaryOrProfileAt } from "@profkit/profiles/node";
import { hasProbes, openProbes } from "@profkit/pseudo-probe";
import { type PageOptions, writeInstrumentationPage, writeProbePage, writeSamplePage } from "@profkit/report";
import { Command } from "commander";
import { type OptionGroup, optionGroup, refuseOthers } from "../arguments/option-groups.js";
import { examples, integer } from "../arguments/values.js";
import { addSearchOptions, SEARCH_HEADING } from "../binaries/options.js";
import { addCorrelationOptions } from "../correlation/options.js";
import { CommandError, UsageError } from "../failure.js";
import { files } from "../io/files.js";
import { runJob } from "../job.js";
import { includeOption } from "../merge/options.js";
import { loadHeapPage } from "../report/heap-page.js";
import { addHeapPageOptions, type ReportOptions } from "../report/options.js";
import { withProgress } from "../terminal/progress.js";

type PageWriter = (options: PageOptions) => Uint8Array;

export const command = new Command()
  .argument(
    "<file>",
    "an instrumentation, heap or sample profile, a folder to merge first, or a binary with pseudo probes",
  )
  .option("-o, --output <file>", "where to write the page", "-")
  .addOption(includeOption())
  .option("--title <text>", "the page's heading (default: the file's name)")
  .addHelpText(
    "after",
    examples(
      "profkit report app.profdata -o page.html",
      "profkit report memprof.profraw.1234 --profiled-binary app --cold-lifetime 5 -o heap.html",
    ),
  )
  .action(report);

const groups = {
  tables: optionGroup(command, "Instrumentation profiles and probe binaries", () =>
    command.option("--max-functions <count>", "how many functions to list (default: 100000)", integer(1)),
  ),
  counters: optionGroup(command, "Instrumentation profiles", () =>
    addCorrelationOptions(command.option("--showcs", "of a plain and a context-sensitive run, show the second")),
  ),
  heap: optionGroup(command, "Heap profiles", addHeapPageOptions),
  search: optionGroup(command, SEARCH_HEADING, addSearchOptions),
};

async function report(path: string, options: ReportOptions): Promise<void> {
  const { output, maxFunctions, title = path === "-" ? "Standard input" : basename(path) } = options;
  if (output === "-" && isatty(1)) throw new UsageError("name the page with -o, or pipe it");
  const writePage = await load(path, options);
  const page = withProgress("Writing", (onProgress) =>
    withInput(path, () => writePage({ title, maxFunctions, demangle, onProgress })),
  );
  files.write(output, page);
}

function allowOnly(what: string, ...allowed: OptionGroup[]): void {
  refuseOthers(command, Object.values(groups), allowed, what);
}

async function load(path: string, options: ReportOptions): Promise<PageWriter> {
  const input = await runJob(options, (job) => readBinaryOrProfileAt(path, job));
  if ("object" in input) return loadProbes(input);
  const kind = commonKind(input, input);
  if (kind === "sample") {
    allowOnly("sample profiles");
    const { profile } = await runJob(options, (job) => loadProfile(input, { ...job, kind }));
    return (page: PageOptions): Uint8Array => writeSamplePage(profile, page);
  }
  const hasHeap = kindsIn(input).includes("heap");
  if (kind === "heap" || (hasHeap && options.memory)) {
    allowOnly("heap profiles", groups.heap, groups.search);
    return loadHeapPage(input, options);
  }
  allowOnly(
    hasHeap ? "counters; --memory shows this file's heap data" : "instrumentation profiles",
    groups.tables,
    groups.counters,
    groups.search,
  );
  const { profile } = await runJob(options, (job) => loadProfile(input, { ...job, kind }));
  const notes = hasHeap ? ["The file also holds a heap profile, which --memory shows."] : [];
  return (page: PageOptions): Uint8Array =>
    writeInstrumentationPage(profile, { ...page, notes, contextSensitive: options.showcs });
}

function loadProbes({ path, object }: Binary): PageWriter {
  if (object.format !== "elf" || !hasProbes(object)) {
    throw new CommandError(`${path}: a binary, but not an ELF file with pseudo probes`, {
      remedy:
        "For a profile's page, pass the profile, and its binary as --profiled-binary, --debug-info or --binary-file.",
    });
  }
  allowOnly("probe binaries", groups.tables);
  return (page: PageOptions): Uint8Array => writeProbePage(openProbes(object, { onProgress: page.onProgress }), page);
}
