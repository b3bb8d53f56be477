import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CoveredFunction, fileTable, SourceAnnotator, type SourceFile, type Write } from "@profkit/coverage";
import { encodeText } from "@profkit/primitives";
import type { CoverageReport } from "@profkit/profiles/coverage";
import { CommandError } from "../failure.js";
import { files } from "../io/files.js";
import { warn } from "../terminal/messages.js";
import { functionFilterOf } from "./function-filter.js";
import { demanglerOf, measuresOf, narrowedFiles, usesColours } from "./presentation.js";
import { createdTime, type ShowFlags } from "./show-options.js";

/** Writes annotated source to standard output, or as a file for each source. */
export async function showText(report: CoverageReport, flags: ShowFlags): Promise<void> {
  const { coverage } = report;
  const { outputDir } = flags;
  const demangle = await demanglerOf(flags, coverage);
  const functionFilter = functionFilterOf(flags, demangle);
  const colours = usesColours(flags, outputDir ?? "-");
  const annotator = new SourceAnnotator(coverage, {
    readSource: report.readSource,
    lineCounts: flags.showLineCounts ?? (!flags.showRegions || Boolean(flags.showLineCountsOrRegions)),
    regionCounts: flags.showRegions ?? flags.showLineCountsOrRegions,
    branches: flags.showBranches,
    mcdc: flags.showMcdc,
    expansions: flags.showExpansions,
    instantiations: flags.showInstantiations,
    binaryCounts: flags.binaryCounters,
    demangle,
    colours,
  });
  const chosen = narrowedFiles(report);
  const functionsOf = (file: SourceFile): CoveredFunction[] | undefined =>
    functionFilter && coverage.functionsOf(file).filter(functionFilter);
  const wanted = functionFilter
    ? chosen.filter((file) => functionsOf(file)?.length).sort((a, b) => a.index - b.index)
    : chosen;
  if (functionFilter && wanted.length === 0) warn("no function passes the filters");
  const shown = wanted.filter((file) => annotator.canShow(file));
  const annotate = (file: SourceFile, write: Write): void => {
    const functions = functionsOf(file);
    if (functions) annotator.writeFunctions(functions, write);
    else annotator.writeFile(file, write, chosen.length !== 1 || outputDir !== undefined);
    write(encodeText("\n"));
  };
  if (outputDir === undefined) {
    files.write("-", (write) => {
      for (const file of shown) annotate(file, write);
    });
  } else {
    const index = fileTable(coverage, { files: chosen, measures: measuresOf(flags), functionFilter, colours });
    writeFolder(outputDir, index, shown, annotate, flags);
  }
  if (wanted.length > 0 && shown.length === 0) throw new CommandError("no source file could be read");
}

function writeFolder(
  folder: string,
  index: string,
  shown: readonly SourceFile[],
  annotate: (file: SourceFile, write: Write) => void,
  flags: ShowFlags,
): void {
  const time = createdTime(flags);
  const heading = [flags.projectTitle, "Coverage Report", time && `Created: ${time}`].filter(Boolean).join("\n");
  mkdirSync(folder, { recursive: true });
  files.write(join(folder, "index.txt"), index);
  for (const file of shown) {
    // A recorded path must not lead out of the folder.
    const steps = file.path.split(/[/\\:]/).map((step) => (step === ".." ? "__" : step));
    const path = `${join(folder, "coverage", ...steps)}.txt`;
    mkdirSync(dirname(path), { recursive: true });
    files.write(path, (write) => {
      write(encodeText(`${heading}\n`));
      annotate(file, write);
    });
  }
}
