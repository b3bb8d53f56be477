import { type DebugInfoMetadata, readDebugInfoMetadata, writeMetadataYaml } from "@profkit/instrprof-correlate";
import { compareBytes, decodeText } from "@profkit/primitives";
import { buildIdOf } from "../binaries/debug-files.js";
import { openDebugInfo } from "../binaries/debug-info.js";
import { type Binary, nameOf, openBinaries } from "../binaries/open-binary.js";
import { UsageError, withFile } from "../failure.js";
import { printJson, printLines, writeOutput } from "../io/output.js";
import type { CommonShowOptions } from "../show-options.js";
import { withProgress } from "../terminal/progress.js";
import { printable } from "../terminal/text.js";
import type { CorrelationOptions } from "./options.js";
import { CorrelationWarnings } from "./warnings.js";

interface ShowOptions extends CommonShowOptions, CorrelationOptions {
  readonly detailedSummary?: true;
  readonly showProfSymList?: true;
}

interface Described {
  readonly binary: Binary;
  readonly metadata: DebugInfoMetadata;
}

/** `show --debug-info` with no profile. */
export function showCorrelationData(options: ShowOptions): void {
  if (options.binaryFile)
    throw new UsageError("--binary-file needs a profile, whose version gives the records' layout");
  if (options.correlate) throw new UsageError("--correlate needs a profile, whose build id names the binary");
  if (!options.debugInfo) throw new UsageError("no profile was given");
  const warnings = new CorrelationWarnings(options);
  const described = options.debugInfo.flatMap(openBinaries).map((binary) => describe(binary, options, warnings));
  warnings.summarize();
  if (options.showFormat === "json") printJson({ binaries: described.map(jsonOf) }, options.output);
  else if (options.showFormat === "yaml") writeOutput(options.output, described.map(yamlOf));
  else printLines(textLines(described, options), options.output);
}

function describe(binary: Binary, options: ShowOptions, warnings: CorrelationWarnings): Described {
  const { path, dwarf } = openDebugInfo(binary, options.debugFileDirectory);
  const metadata = withProgress("reading debug info", (onProgress) =>
    withFile(path, () =>
      readDebugInfoMetadata(binary.object, {
        dwarf,
        onProgress,
        onWarning: (warning) => warnings.add(nameOf(binary), warning),
      }),
    ),
  );
  return { binary, metadata };
}

function* textLines(described: readonly Described[], options: ShowOptions): Generator<string> {
  for (const { binary, metadata } of described) {
    if (described.length > 1) yield printable(`${nameOf(binary)}:`);
    if (options.showProfSymList) {
      const names = metadata.functions.map(({ name }) => name).sort(compareBytes);
      yield* new Set(names.map((name) => printable(decodeText(name))));
    }
    if (options.detailedSummary) yield `Counters section size: 0x${metadata.counterByteLength.toString(16)} bytes`;
    yield `Found ${metadata.functions.length} functions`;
  }
}

function yamlOf({ metadata }: Described): string {
  return writeMetadataYaml(metadata);
}

function jsonOf({ binary, metadata }: Described): object {
  return {
    path: binary.path,
    architecture: binary.object.format === "macho" ? binary.object.architecture : undefined,
    buildId: buildIdOf(binary),
    counterByteLength: metadata.counterByteLength,
    functions: metadata.functions.map((found) => ({
      ...found,
      name: decodeText(found.name),
      linkageName: found.linkageName && decodeText(found.linkageName),
    })),
  };
}
