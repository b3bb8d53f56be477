import type { Command } from "commander";
import { examples } from "../../arguments/values.js";
import { coverageCommand, warnOfIdle } from "../../coverage/options.js";
import { runCoverage } from "../../coverage/run.js";
import { addShowOptions, type ShowFlags } from "../../coverage/show-options.js";
import { UsageError } from "../../failure.js";

const shared = coverageCommand(addShowOptions);

export const command: Command = shared.command
  .addHelpText(
    "after",
    examples(
      "profkit cov show ./tests --instr-profile runs/ --format html --output-dir coverage",
      "profkit cov show ./tests --instr-profile runs/ --show-branches count src/parser.c",
    ),
  )
  .action(async (binary: string | undefined, sources: string[], flags: ShowFlags) => {
    const { format, outputDir } = flags;
    if (format === "text") {
      if (flags.showDirectoryCoverage) throw new UsageError("--show-directory-coverage needs --format html");
      const forFolders = outputDir ? [] : [shared.columns, "--project-title --show-created-time"];
      warnOfIdle(command, "text", "--tab-size --coverage-watermark --summary-only", ...forFolders);
      const { showText } = await import("../../coverage/show-text.js");
      await runCoverage({ binary, sources, flags }, (report) => showText(report, flags));
      return;
    }
    if (outputDir === undefined) throw new UsageError("--format html needs --output-dir");
    warnOfIdle(command, "HTML", "--summary-only");
    const { showHtml } = await import("../../coverage/show-html.js");
    await runCoverage({ binary, sources, flags }, (report, diagnostics) =>
      showHtml(report, outputDir, flags, diagnostics),
    );
  });
