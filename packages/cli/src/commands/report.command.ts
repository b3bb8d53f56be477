import { basename } from "node:path";
import { isatty } from "node:tty";
import { demangle } from "@profkit/binary/demangle";
import { withInput } from "@profkit/primitives";
import { commonKind, kindsIn, type LabelledInput, type ProfileKind } from "@profkit/profiles";
import { readBinaryOrProfileAt, readProfileAt } from "@profkit/profiles/node";
import { Command } from "commander";
import { type OptionGroup, optionGroup, refuseOthers } from "../arguments/option-groups.js";
import { examples, integer } from "../arguments/values.js";
import { addSearchOptions, SEARCH_HEADING } from "../binaries/options.js";
import { addCorrelationOptions } from "../correlation/options.js";
import { UsageError } from "../failure.js";
import { files } from "../io/files.js";
import { includeOption } from "../merge/options.js";
import { NotedJobs } from "../report/notes.js";
import { addHeapPageOptions, addProbePageOptions, type ReportOptions } from "../report/options.js";
import { PAGES, type PageWriter, probePage } from "../report/pages.js";
import { withProgress } from "../terminal/progress.js";

export const command = new Command()
  .argument(
    "<file>",
    "an instrumentation, heap or sample profile, a folder to merge first, or a binary with pseudo probes",
  )
  .argument("[new]", "a newer profile of the same kind, to draw what changed")
  .option("-o, --output <file>", "where to write the page", "-")
  .addOption(includeOption())
  .option("--title <text>", "the page's heading (default: the file's name)")
  .addHelpText(
    "after",
    examples(
      "profkit report app.profdata -o page.html",
      "profkit report memprof.profraw.1234 --profiled-binary app --cold-lifetime 5 -o heap.html",
      "profkit report old.profdata new.profdata -o changes.html",
    ),
  )
  .action(report);

const groups = {
  tables: optionGroup(command, "Instrumentation profiles, probe binaries and movers", () =>
    command.option("--max-functions <count>", "how many functions to list (default: 100000)", integer(1)),
  ),
  counters: optionGroup(command, "Instrumentation profiles", () =>
    addCorrelationOptions(command.option("--showcs", "of a plain and a context-sensitive run, show the second")),
  ),
  heap: optionGroup(command, "Heap profiles", addHeapPageOptions),
  probes: optionGroup(command, "Probe binaries", addProbePageOptions),
  search: optionGroup(command, SEARCH_HEADING, addSearchOptions),
};

async function report(path: string, newPath: string | undefined, flags: ReportOptions): Promise<void> {
  const paths = newPath === undefined ? [path] : [path, newPath];
  const { output, maxFunctions, title = titleOf(paths) } = flags;
  if (output === "-" && isatty(1)) throw new UsageError("name the page with -o, or pipe it");
  if (path === "-" && newPath === "-") throw new UsageError("only one profile can come from standard input");
  const jobs = new NotedJobs(flags);
  const writePage = await (newPath === undefined ? loadOne(path, jobs) : loadTwo(path, newPath, jobs));
  const page = withProgress("Writing", (onProgress) =>
    withInput(paths.join(" and "), () =>
      writePage({ title, notes: [...jobs.notes], maxFunctions, demangle, onProgress }),
    ),
  );
  files.write(output, page);
}

/** Two files of one name keep their folders. */
function titleOf(paths: readonly string[]): string {
  const names = paths.map((path) => (path === "-" ? "Standard input" : basename(path)));
  return (names[0] === names[1] ? paths : names).join(" → ");
}

function allowOnly(what: string, ...allowed: OptionGroup[]): void {
  refuseOthers(command, Object.values(groups), allowed, what);
}

async function loadOne(path: string, jobs: NotedJobs): Promise<PageWriter> {
  const input = await jobs.run((job) => readBinaryOrProfileAt(path, job));
  if (!("object" in input)) return PAGES[kindOf([input], jobs.flags)].one(input, jobs);
  const writePage = probePage(input, jobs.flags);
  allowOnly("probe binaries", groups.tables, groups.probes, groups.search);
  return writePage;
}

async function loadTwo(oldPath: string, newPath: string, jobs: NotedJobs): Promise<PageWriter> {
  const read = (path: string): Promise<LabelledInput> => jobs.run((job) => readProfileAt(path, job));
  const inputs = [await read(oldPath), await read(newPath)] as const;
  return PAGES[kindOf(inputs, jobs.flags)].two(inputs, jobs);
}

/** The kind of profile to show. The options of other kinds are refused. */
function kindOf(inputs: readonly LabelledInput[], { memory }: ReportOptions): ProfileKind {
  const [first, second = first] = inputs;
  const hasHeap = inputs.every((input) => kindsIn(input).includes("heap"));
  const kind = hasHeap && memory ? "heap" : commonKind(first, second);
  const counters = hasHeap ? "counters; --memory shows the heap data" : "instrumentation profiles";
  if (kind === "sample") allowOnly("sample profiles", ...(inputs.length > 1 ? [groups.tables] : []));
  else if (kind === "heap") allowOnly("heap profiles", groups.heap, groups.search);
  else allowOnly(counters, groups.tables, groups.counters, groups.search);
  return kind;
}
