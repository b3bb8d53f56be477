import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "@profkit/primitives";
import type { CoverageReport } from "@profkit/profiles/coverage";
import { coverageSite } from "@profkit/report/coverage";
import { files } from "../io/files.js";
import { functionFilterOf } from "./function-filter.js";
import { demanglerOf } from "./presentation.js";
import { createdTime, type ShowFlags } from "./show-options.js";

const NAMED = 5;

export async function showHtml(
  report: CoverageReport,
  folder: string,
  flags: ShowFlags,
  diagnostics: readonly Diagnostic[],
): Promise<void> {
  const demangle = await demanglerOf(flags, report.coverage);
  const site = coverageSite(report.coverage, {
    files: report.files,
    readSource: report.readSource,
    changedLines: report.changedLines,
    title: flags.projectTitle,
    createdAt: createdTime(flags),
    tabSize: flags.tabSize,
    watermarks: flags.coverageWatermark,
    binaryCounts: flags.binaryCounters,
    expansions: flags.showExpansions,
    instantiations: flags.showInstantiations,
    functionFilter: functionFilterOf(flags, demangle),
    // The page has a demangler of its own.
    demangle: flags.Xdemangler && demangle,
    get notes() {
      return notesOf(diagnostics);
    },
  });
  mkdirSync(folder, { recursive: true });
  for (const { path, bytes } of site) files.write(join(folder, path), bytes);
}

/** The warnings again, for those who get only the pages. */
function notesOf(diagnostics: readonly Diagnostic[]): string[] {
  const subjects = new Map<string, string[]>();
  for (const { code, message, functionName, input } of diagnostics) {
    if (code === "newer-source") continue;
    if (!subjects.has(message)) subjects.set(message, []);
    subjects.get(message)?.push(functionName ?? input ?? "");
  }
  return Array.from(subjects, ([message, names]) => {
    const list = names.slice(0, NAMED).join(", ") + (names.length > NAMED ? ` and ${names.length - NAMED} more` : "");
    return `${message[0].toUpperCase()}${message.slice(1)}${list && ` (${list})`}.`;
  });
}
