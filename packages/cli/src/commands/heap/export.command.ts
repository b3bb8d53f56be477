import { isatty } from "node:tty";
import { demangle } from "@profkit/binary/demangle";
import { withInput } from "@profkit/primitives";
import { foldedStackLines, type HeapExportOptions, writePprof } from "@profkit/report";
import { Command, Option } from "commander";
import { examples, formatOption } from "../../arguments/values.js";
import { addSearchOptions } from "../../binaries/options.js";
import { UsageError } from "../../failure.js";
import { loadHeapProfile } from "../../heap/load.js";
import { addHeapBinaryOptions, type HeapBinaryOptions } from "../../heap/options.js";
import { addThresholdOptions, contextOptionsOf, type ThresholdOptions } from "../../heap/thresholds.js";
import { files } from "../../io/files.js";
import { printLines } from "../../io/output.js";
import { note } from "../../terminal/messages.js";

interface ExportOptions extends HeapBinaryOptions, ThresholdOptions {
  readonly format: "pprof" | "folded";
  readonly output: string;
  readonly by: HeapExportOptions["measure"];
}

export const command: Command = new Command()
  .argument("<profiles...>", "raw, indexed or YAML heap profiles, or folders of them, to add up")
  .option("-o, --output <file>", "where to write", "-")
  .addOption(formatOption("pprof", "folded"))
  .addOption(
    new Option("--by <measure>", "what weighs a folded stack, and what pprof shows first")
      .choices(["bytes", "count", "churn", "cold"])
      .default("bytes"),
  );
addThresholdOptions(addHeapBinaryOptions(addSearchOptions(command)))
  .addHelpText(
    "after",
    examples(
      "profkit heap export memprof.profraw.1234 --profiled-binary app -o heap.pb.gz",
      "profkit heap export heap.profdata --profiled-binary app --format=folded --by count | flamegraph.pl > heap.svg",
    ),
  )
  .action(exportHeap);

async function exportHeap(paths: string[], options: ExportOptions): Promise<void> {
  const { format, output } = options;
  if (format === "pprof" && output === "-" && isatty(1)) {
    throw new UsageError("pprof's format is binary: name a file with -o, or pipe it");
  }
  const { profile } = await loadHeapProfile(paths, options);
  const path = paths.join(", ");
  if (!options.profiledBinary && profile.frames.source.includes(undefined)) {
    note("the profile holds hashes in place of names", "--profiled-binary gives names, files and lines.");
  }
  const exportOptions = { ...contextOptionsOf(options), measure: options.by, demangle };
  withInput(path, () => {
    if (format === "pprof") files.write(output, writePprof(profile, exportOptions));
    else printLines(foldedStackLines(profile, exportOptions), output);
  });
}
