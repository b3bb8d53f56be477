import {
  changedLinesTable,
  fileTable,
  functionTables,
  markdownSummary,
  missedLinesText,
  sumSummaries,
} from "@profkit/coverage";
import type { CoverageReport } from "@profkit/profiles/coverage";
import type { Command } from "commander";
import { examples, formatOption } from "../../arguments/values.js";
import { functionFilterOf } from "../../coverage/function-filter.js";
import { type CoverageFlags, coverageCommand, warnOfIdle } from "../../coverage/options.js";
import { demanglerOf, measuresOf, usesColours } from "../../coverage/presentation.js";
import { runCoverage } from "../../coverage/run.js";
import { files } from "../../io/files.js";
import { printJson } from "../../io/output.js";

interface ReportFlags extends CoverageFlags {
  readonly format: "text" | "json" | "markdown";
  readonly output: string;
  readonly showFunctions?: true;
  readonly showMissingLines?: true;
}

const shared = coverageCommand((own) =>
  own
    .addOption(formatOption("text", "json", "markdown"))
    .option("-o, --output <file>", "where to write", "-")
    .option("--show-functions", "a row for each function, in place of each file")
    .option("--show-missing-lines", "list the lines that the table counts as missed")
    .option("--summary-only", "in Markdown, leave out the table of files"),
);

export const command: Command = shared.command
  .addHelpText(
    "after",
    examples(
      "profkit cov report ./tests --instr-profile runs/",
      "profkit cov report build/ --instr-profile runs/ --fail-under-lines 80",
      "profkit cov report ./tests --instr-profile runs/ --changed-since main",
    ),
  )
  .action(async (binary: string | undefined, sources: string[], flags: ReportFlags) => {
    warnOfIdleFlags(flags);
    await runCoverage({ binary, sources, flags, outputPath: flags.output }, async (report) => {
      const { coverage, changes } = report;
      const markdown = {
        files: report.files,
        changes,
        summaryOnly: flags.summaryOnly,
        missedLines: flags.showMissingLines,
      };
      if (flags.format === "json") printJson(jsonOf(report, flags), flags.output);
      else if (flags.format === "markdown") files.write(flags.output, markdownSummary(coverage, markdown));
      else files.write(flags.output, changes ? changedLinesTable(changes) : await tableOf(report, flags));
    });
  });

function warnOfIdleFlags({ format, showFunctions, changedSince, diff }: ReportFlags): void {
  const { filters, columns } = shared;
  if (format === "markdown") warnOfIdle(command, "Markdown", filters, columns, "--show-functions --use-color");
  else if (format === "json")
    warnOfIdle(command, "JSON", filters, columns, "--show-functions --use-color --summary-only");
  else if (changedSince ?? diff)
    warnOfIdle(command, "changed lines", filters, columns, "--show-functions --summary-only");
  else warnOfIdle(command, "the table, as in llvm-cov", showFunctions ? [] : filters, "--summary-only");
}

async function tableOf({ coverage, files }: CoverageReport, flags: ReportFlags): Promise<string> {
  const options = { files, measures: measuresOf(flags), colours: usesColours(flags, flags.output) };
  const demangle = flags.showFunctions && (await demanglerOf(flags, coverage));
  const table = flags.showFunctions
    ? functionTables(coverage, { ...options, demangle, functionFilter: functionFilterOf(flags, demangle) })
    : fileTable(coverage, options);
  if (!flags.showMissingLines) return table;
  return `${table}\n${missedLinesText(coverage, { files, demangle: await demanglerOf(flags, coverage, true) })}`;
}

function jsonOf({ coverage, files, changes }: CoverageReport, { showMissingLines }: ReportFlags): object {
  return {
    totals: sumSummaries(files.map((file) => coverage.summaryOf(file))),
    files: files.map((file) => ({
      path: file.path,
      ...coverage.summaryOf(file),
      missedLines: showMissingLines && coverage.missedLinesOf(file).flatMap(({ lines }) => lines),
    })),
    changes: changes && {
      lines: changes.lines,
      files: changes.files.map(({ file, lines, missed }) => ({ path: file.path, lines, missedLines: missed })),
    },
  };
}
