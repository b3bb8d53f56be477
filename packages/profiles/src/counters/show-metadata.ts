import { type Binary, buildIdOf } from "@profkit/binary";
import { type DebugInfoMetadata, readDebugInfoMetadata, writeMetadataYaml } from "@profkit/instrprof-correlate";
import { compareBytes, decodeText, withInput } from "@profkit/primitives";
import { type BinaryInput, type FinderOption, finderOf, openEach } from "../job/binaries.js";
import { type JobOptions, progressOf } from "../job/job.js";
import { type CommonShowOptions, withShownNames } from "../job/show-options.js";
import { type Content, terminated } from "../text/content.js";
import { jsonPieces, lazily } from "../text/json.js";
import { printable } from "../text/printable.js";
import { correlatable } from "./correlator.js";

/** The options of {@link showMetadata}. */
export interface MetadataShowOptions extends CommonShowOptions, JobOptions, FinderOption {
  /** Prints the size of the counters. */
  readonly detailedSummary?: boolean;
  /** Prints the functions' names. */
  readonly showProfSymList?: boolean;
}

interface Described {
  readonly binary: Binary;
  readonly metadata: DebugInfoMetadata;
}

/** The functions that binaries built with `-profile-correlate=debug-info` describe, as llvm-profdata prints them. */
export function showMetadata(binaries: readonly BinaryInput[], options: MetadataShowOptions = {}): Content {
  const described = openEach(binaries, options).map((binary) => describe(binary, options));
  if (options.showFormat === "json") return withShownNames(jsonPieces({ binaries: described.map(jsonOf) }), options);
  const content = options.showFormat === "yaml" ? described.map(yamlOf) : terminated(textLines(described, options));
  return withShownNames(content, options);
}

function describe(binary: Binary, options: MetadataShowOptions): Described {
  const { path, dwarf } = finderOf(options).openDebugInfo(binary);
  const metadata = withInput(path, () =>
    readDebugInfoMetadata(correlatable(binary), {
      dwarf,
      onProgress: progressOf(options, "debug-info"),
      onWarning: (warning) => options.onDiagnostic?.({ ...warning, binary: binary.label }),
    }),
  );
  return { binary, metadata };
}

function* textLines(described: readonly Described[], options: MetadataShowOptions): Generator<string> {
  for (const { binary, metadata } of described) {
    if (described.length > 1) yield printable(`${binary.label}:`);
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
    functions: lazily(metadata.functions, (found) => ({
      ...found,
      name: decodeText(found.name),
      linkageName: found.linkageName && decodeText(found.linkageName),
    })),
  };
}
