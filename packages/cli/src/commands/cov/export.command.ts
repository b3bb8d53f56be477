import { markdownSummary, writeCobertura, writeJson, writeLcov } from "@profkit/coverage";
import type { CoverageReport } from "@profkit/profiles/coverage";
import { type Command, Option } from "commander";
import { examples } from "../../arguments/values.js";
import { addSwitchPair, type CoverageFlags, coverageCommand, warnOfIdle } from "../../coverage/options.js";
import { demanglerOf, narrowedFiles } from "../../coverage/presentation.js";
import { runCoverage } from "../../coverage/run.js";
import { files } from "../../io/files.js";

interface ExportFlags extends CoverageFlags {
  readonly format: keyof typeof FORMATS;
  readonly output: string;
  readonly skipFunctions?: true;
  readonly skipExpansions?: true;
  readonly skipBranches?: true;
  readonly unifyInstantiations?: boolean;
  readonly showMissingLines?: true;
}

interface Format {
  readonly title: string;
  /** The options that mean nothing to it. */
  readonly idle: string;
  write(report: CoverageReport, flags: ExportFlags): void | Promise<void>;
}

const JSON_FORMAT: Format = {
  title: "JSON",
  idle: "--skip-branches --unify-instantiations --show-missing-lines --Xdemangler",
  async write(report, flags) {
    const { coverage, changes } = report;
    await demangleOnRequest(report, flags);
    const onlyTheirFunctions = Boolean(changes ?? flags.skipUntouchedFiles);
    const options = { ...flags, files: narrowedFiles(report), onlyTheirFunctions };
    files.write(flags.output, (write) => writeJson(coverage, write, options));
  },
};

const FORMATS = {
  text: JSON_FORMAT,
  json: JSON_FORMAT,
  lcov: {
    title: "lcov",
    // Clients pass --skip-expansions with either format, and lcov has none.
    idle: "--show-missing-lines --Xdemangler",
    async write(report, flags) {
      await demangleOnRequest(report, flags);
      const options = { ...flags, files: narrowedFiles(report) };
      files.write(flags.output, (write) => writeLcov(report.coverage, write, options));
    },
  },
  cobertura: {
    title: "Cobertura",
    idle: "--summary-only --unify-instantiations --show-missing-lines",
    async write(report, flags) {
      const options = {
        ...flags,
        files: narrowedFiles(report),
        pathOf: report.localPathOf,
        root: process.cwd(),
        demangle: await demanglerOf(flags, report.coverage, true),
        timestamp: Number(process.env.SOURCE_DATE_EPOCH) || Math.floor(Date.now() / 1000),
      };
      files.write(flags.output, (write) => writeCobertura(report.coverage, write, options));
    },
  },
  markdown: {
    title: "Markdown",
    idle: "--skip-functions --skip-branches --unify-instantiations --demangle --Xdemangler",
    write({ coverage, files: chosen, changes }, { output, summaryOnly, showMissingLines: missedLines }) {
      files.write(output, markdownSummary(coverage, { files: chosen, changes, summaryOnly, missedLines }));
    },
  },
} satisfies Record<string, Format>;

const shared = coverageCommand((own) => {
  own
    .addOption(
      new Option("--format <format>", "text is llvm-cov's name for JSON").choices(Object.keys(FORMATS)).default("text"),
    )
    .option("-o, --output <file>", "where to write", "-")
    .option("--summary-only", "only the figures")
    .option("--skip-functions", "leave out the functions")
    .option("--skip-expansions", "leave out the expansions of macros")
    .option("--skip-branches", "leave out the branches, in lcov and Cobertura")
    .option("--show-missing-lines", "in Markdown, list each file's missed lines");
  addSwitchPair(own, "unify-instantiations", "in lcov, add up a template's branches (default from LLVM 21)");
});

export const command: Command = shared.command
  .addHelpText(
    "after",
    examples(
      "profkit cov export ./tests --instr-profile runs/ --format lcov -o lcov.info",
      "profkit cov export build/ --instr-profile runs/ --format markdown --changed-since main",
    ),
  )
  .action(async (binary: string | undefined, sources: string[], flags: ExportFlags) => {
    const { title, idle, write }: Format = FORMATS[flags.format];
    warnOfIdle(command, title, shared.filters, shared.columns, idle);
    await runCoverage({ binary, sources, flags, outputPath: flags.output }, (report) => write(report, flags));
  });

// llvm-cov never demangles an export, so --Xdemangler alone does not.
async function demangleOnRequest({ coverage }: CoverageReport, flags: ExportFlags): Promise<void> {
  const demangle = flags.demangle && (await demanglerOf(flags, coverage));
  if (demangle) coverage.renameFunctions(demangle);
}
