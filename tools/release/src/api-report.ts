import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Extractor, ExtractorConfig, type ExtractorMessage } from "@microsoft/api-extractor";
import type { Package } from "./repository.js";

/** The declarations behind one entry point of a built package, with the types that they reach. */
function entryReport(library: Package, declarations: string, scratch: string): string {
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(library.folder, "package.json"),
    configObject: {
      projectFolder: library.folder,
      mainEntryPointFilePath: join(library.folder, declarations),
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: { target: "es2023", module: "nodenext", types: [] },
          files: [declarations],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: "report",
        reportFolder: scratch,
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
    },
  });
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message: ExtractorMessage): void => {
      message.handled = true;
    },
  });
  const report = readFileSync(join(scratch, "report.api.md"), "utf8");
  return report.slice(report.indexOf("```ts\n") + "```ts\n".length, report.lastIndexOf("// (No @packageDocumentation"));
}

/** What a built package lets its users import, and which of it lacks a doc comment. `./internal` is no promise. */
export function describeApi(library: Package): { snapshot: string; undocumented: string[] } {
  const scratch = mkdtempSync(join(tmpdir(), `profkit-api-${basename(library.folder)}-`));
  try {
    const report = Object.entries(library.exports ?? {})
      .filter(([path]) => path !== "./internal")
      .map(
        ([path, { types }]) =>
          `## ${join(library.name, path)}\n\n\`\`\`ts\n${entryReport(library, types, scratch).trim()}\n\`\`\`\n`,
      )
      .join("\n");
    return {
      // Without the remarks on comments, the snapshot changes only when a declaration does.
      snapshot: report.replace(/^ *\/\/ (@public|\(undocumented\)).*\n/gm, ""),
      undocumented: [...report.matchAll(/^\/\/ @public.*\(undocumented\)\n(export .*)/gm)].map((match) => match[1]),
    };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
