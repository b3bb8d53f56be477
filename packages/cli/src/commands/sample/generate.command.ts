import { checkSampleFormat } from "@profkit/profiles";
import { checkPlaces } from "@profkit/profiles/files";
import { profileDensity, type SampleFormat, type SampleProfile } from "@profkit/sample-profile";
import {
  type BinaryPaths,
  type GenerateFileOptions,
  generateFromUnsymbolized,
  generateProfiles,
  generateUnsymbolized,
  refineProfileFile,
} from "@profkit/sample-profile/node";
import { Command, Option } from "commander";
import { examples, formatOption, integer, repeated } from "../../arguments/values.js";
import { UsageError } from "../../failure.js";
import { noteBinaries, noteOneBinary, noteRanges } from "../../generate/account.js";
import { type BinaryOptions, binariesOf, outputsOf } from "../../generate/binaries.js";
import { addProfgenSpellings, addShapeOptions, type ShapeOptions, shapeOf } from "../../generate/options.js";
import { type Outcome, runOn, withReport, writeProfile } from "../../generate/run.js";
import { files } from "../../io/files.js";
import { addExtbinaryOptions, type ExtbinaryOptions } from "../../samples/options.js";
import { note, warn } from "../../terminal/messages.js";

interface Options extends BinaryOptions, ShapeOptions, ExtbinaryOptions {
  readonly perfdata?: string;
  readonly perfscript?: string;
  readonly unsymbolizedProfile?: string;
  readonly llvmSampleProfile?: string;
  readonly debugFileDirectory?: readonly string[];
  readonly format: SampleFormat;
  readonly event?: string;
  readonly pid?: number;
  readonly allowTruncated?: true;
  readonly skipSymbolization?: true;
  readonly showDensity?: true;
  readonly report?: string;
}

const INPUTS = ["perfdata", "perfscript", "unsymbolizedProfile", "llvmSampleProfile"] as const;
const OF_RECORDINGS = ["event", "pid", "allowTruncated", "mappedName", "ignoreStackSamples", "skipSymbolization"];
const ENOUGH_DENSITY = 50;

function input(flags: string, description: string, conflicts: readonly string[] = []): Option {
  const option = new Option(flags, description);
  return option.conflicts([...INPUTS.filter((name) => name !== option.attributeName()), ...conflicts]);
}

export const command = new Command()
  .requiredOption("--binary <file>", "the program that was sampled; repeat it for its shared libraries", repeated)
  .addOption(input("--perfdata <file>", "what perf record wrote; - is standard input"))
  .addOption(input("--perfscript <file>", "or the text of perf script, plain or compressed"))
  .addOption(input("--unsymbolized-profile <file>", "or what --skip-symbolization wrote", OF_RECORDINGS))
  .addOption(input("--llvm-sample-profile <file>", "or a profile, to pre-inline, trim and nest it", OF_RECORDINGS))
  .requiredOption(
    "-o, --output <file>",
    "the profile, or a folder; for several binaries a folder, or one -o each",
    repeated,
  )
  .addOption(formatOption("extbinary", "text", "binary"))
  .option("--report <file>", "write what became of the samples as JSON")
  .option("--event <name>", "the event of perf.data to count, if not the one with branch records or the first clock")
  .option("--pid <pid>", "count only this process", integer())
  .option("--allow-truncated", "use the whole records of a perf.data that is cut short")
  .option(
    "--debug-binary <file>",
    "a stripped binary's debug file, if its debug link or build id does not find it",
    repeated,
  )
  .option("--debug-file-directory <folder>", "where to find debug files (repeatable)", repeated)
  .option("--dwp <file>", "a binary's split DWARF, if that is not beside it", repeated)
  .option("--mapped-name <name>", "a binary's file name when it ran, if that was another", repeated)
  .addOption(
    new Option("--skip-symbolization", "write the counts of ranges and branches, as text").conflicts([
      "format",
      "useMd5",
      "compressAllSections",
    ]),
  )
  .option("--show-density", "print the samples for each location of the hot functions")
  .addHelpText(
    "after",
    examples(
      "perf record -g -e cpu-clock:u ./app",
      "profkit sample generate --binary app --perfdata perf.data -o app.prof",
      "clang -O2 -g -fdebug-info-for-profiling -fprofile-sample-use=app.prof app.c",
      "profkit sample generate --binary app --binary libcodec.so --perfdata perf.data -o profiles",
    ),
  )
  .action(generate);

addExtbinaryOptions(command);
addShapeOptions(command);
addProfgenSpellings(command);

async function generate(options: Options): Promise<void> {
  const path = INPUTS.map((name) => options[name]).find((given) => given !== undefined);
  if (path === undefined) {
    throw new UsageError("--perfdata, --perfscript, --unsymbolized-profile or --llvm-sample-profile is required");
  }
  const isRecording = options.perfdata !== undefined || options.perfscript !== undefined;
  if (options.binary.length > 1 && (!isRecording || options.skipSymbolization)) {
    throw new UsageError("an unsymbolized or finished profile is of one --binary");
  }
  if (options.populateProfileSymbolList && options.format !== "extbinary") {
    throw new UsageError("--populate-profile-symbol-list needs the extbinary form");
  }
  checkSampleFormat(options.format, options);
  const binaries = binariesOf(options);
  const outputs = outputsOf(options);
  for (const output of outputs) {
    checkPlaces({ output, report: options.report }, [path, options.binary, options.debugBinary, options.dwp]);
  }
  await withReport(options.report, () => {
    if (!isRecording) return fromProfile(path, binaries[0], outputs[0], options);
    if (options.skipSymbolization) return toUnsymbolized(path, binaries[0], outputs[0], options);
    return fromRecording(path, binaries, outputs, options);
  });
}

function jobOptions(options: Options, context: GenerateFileOptions): GenerateFileOptions {
  const { event, pid, allowTruncated } = options;
  return {
    ...context,
    ...shapeOf(options),
    event,
    pid,
    allowTruncated,
    onlyPerfData: options.perfdata !== undefined,
    debugFileDirectories: options.debugFileDirectory,
  };
}

async function fromRecording(
  path: string,
  paths: BinaryPaths[],
  outputs: readonly string[],
  options: Options,
): Promise<Outcome> {
  const { profiles, usage, warnings } = await runOn(path, (context) =>
    generateProfiles(path, paths, jobOptions(options, context)),
  );
  const binaries = profiles.map(({ profile, ...figures }, index) => {
    writeProfile(outputs[index], profile, options);
    // An estimate's counts are scaled, so their density says nothing.
    if (usage.kind !== "addresses" || options.showDensity) tellDensity(outputs[index], profile, options);
    return { path: paths[index].path, output: outputs[index], ...figures };
  });
  if (binaries.length === 1) noteOneBinary(usage, binaries[0]);
  else noteBinaries(usage, binaries);
  return { ...usage, binaries, warnings };
}

async function toUnsymbolized(path: string, binary: BinaryPaths, output: string, options: Options): Promise<Outcome> {
  const { bytes, usage, warnings, ...figures } = await runOn(path, (context) =>
    generateUnsymbolized(path, binary, jobOptions(options, context)),
  );
  files.write(output, bytes);
  noteOneBinary(usage, figures);
  return { ...usage, binaries: [{ path: binary.path, output, ...figures }], warnings };
}

async function fromProfile(path: string, binary: BinaryPaths, output: string, options: Options): Promise<Outcome> {
  if (options.llvmSampleProfile !== undefined) {
    const { profile, warnings } = await runOn(path, (context) =>
      refineProfileFile(path, binary, jobOptions(options, context)),
    );
    writeProfile(output, profile, options);
    tellDensity(output, profile, options);
    return { kind: "profile", warnings };
  }
  const { profile, ranges, usedRanges, warnings } = await runOn(path, (context) =>
    generateFromUnsymbolized(path, binary, jobOptions(options, context)),
  );
  writeProfile(output, profile, options);
  tellDensity(output, profile, options);
  noteRanges(ranges, usedRanges);
  return { kind: "ranges", total: ranges, used: usedRanges, warnings };
}

function tellDensity(output: string, profile: SampleProfile, options: Options): void {
  const { profileDensityThreshold: enough = ENOUGH_DENSITY, profileDensityCutoffHot, showDensity } = options;
  const density = profileDensity(profile, profileDensityCutoffHot);
  const finding = `the hot functions of ${output} have a density of ${density.toFixed(1)} samples for each location`;
  if (density > 0 && density < enough) {
    warn(finding, `Record ${(enough / density).toFixed(1)} times as many samples to reach ${enough}.`);
  } else if (showDensity) {
    note(finding);
  }
}
