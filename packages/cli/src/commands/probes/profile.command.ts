import { checkSampleFormat } from "@profkit/profiles";
import { checkPlaces } from "@profkit/profiles/files";
import { PLAIN_CONTEXTS, usageOfBinary } from "@profkit/sample-profile";
import { type GenerateFileOptions, generateFromUnsymbolized, generateProfiles } from "@profkit/sample-profile/node";
import { Command, InvalidArgumentError, Option } from "commander";
import { aliasOptions, refuseOptions } from "../../arguments/llvm-spellings.js";
import { examples, formatOption, repeated } from "../../arguments/values.js";
import { UsageError } from "../../failure.js";
import { noteOneBinary, noteRanges } from "../../generate/account.js";
import { type Outcome, runOn, withReport, writeProfile } from "../../generate/run.js";
import { addExtbinaryOptions, type ExtbinaryOptions } from "../../samples/options.js";

interface Options extends ExtbinaryOptions {
  readonly binary: string;
  readonly debugBinary?: string;
  readonly perfscript?: string;
  readonly unsymbolizedProfile?: string;
  readonly output: string;
  readonly format: "extbinary" | "text";
  readonly mappedName?: readonly string[];
  readonly ignoreStackSamples?: true;
  readonly useOffset: boolean;
  readonly report?: string;
}

/** llvm-profgen's steps that this command leaves out. Each option is accepted where it turns its step off. */
const ONLY_OFF = {
  "csspgo-preinliner": "pre-inliner",
  "infer-missing-frames": "inference of tail-call frames",
  "gen-cs-nested-profile": "nesting of contexts",
  "csprof-merge-cold-context": "merging of cold contexts",
  "trim-cold-profile": "trimming of cold functions",
};

const USE_GENERATE = "use `profkit sample generate`";

export const command = new Command()
  .requiredOption("--binary <file>", "the program or shared library that was sampled")
  .option("--perfscript <file>", "the text of perf script, plain or compressed; - is standard input")
  .addOption(
    new Option(
      "--unsymbolized-profile <file>",
      "in place of a script: what llvm-profgen --skip-symbolization wrote",
    ).conflicts(["perfscript", "mappedName", "ignoreStackSamples"]),
  )
  .requiredOption("-o, --output <file>", "where to write the profile; - is standard output")
  .addOption(formatOption("extbinary", "text"))
  .option(
    "--debug-binary <file>",
    "for a stripped binary: its debug file, if its debug link or build id does not find it",
  )
  .option("--mapped-name <name>", "the binary's file name when it ran, if that was another", repeated)
  .option("--ignore-stack-samples", "make a flat profile even of samples with stacks")
  .addOption(
    new Option("--use-offset <0|1>", "0 if an unsymbolized profile holds addresses")
      .argParser(switchValue)
      .default(true, "1")
      .conflicts("perfscript"),
  )
  .option("--report <file>", "write what became of the samples as JSON")
  .addHelpText(
    "after",
    examples(
      "perf record -e cpu-clock:u ./app",
      "perf script -F pid,ip --show-mmap-events | profkit probes profile --binary app --perfscript - -o app.prof",
      "clang -O2 -fpseudo-probe-for-profiling -fprofile-sample-use=app.prof app.c",
    ),
  )
  .action(generate);

addExtbinaryOptions(command);
for (const [name, step] of Object.entries(ONLY_OFF)) {
  const onlyOff = (text: string): false => {
    if (/^(0|false)$/i.test(text)) return false;
    throw new InvalidArgumentError(`This command has no ${step}, so it must be 0. See \`profkit sample generate\`.`);
  };
  command.addOption(new Option(`--${name} <0>`, `accepted only as 0: there is no ${step}`).argParser(onlyOff));
}
aliasOptions(command, { ps: "perfscript", up: "unsymbolized-profile", symbols: "debug-binary" });
refuseOptions(command, {
  "perfdata pd pid skip-symbolization llvm-sample-profile use-first-loadable-segment-as-base": USE_GENERATE,
  "update-total-samples show-density use-dwarf-correlation dwp compress-recursion": USE_GENERATE,
  "csprof-max-context-depth csprof-max-cold-context-depth csprof-max-unsymbolized-context-depth": USE_GENERATE,
  "show-detailed-warning": "--report tells what became of the samples",
  "show-disassembly-only show-pseudo-probe": "see `profkit probes dump`",
  kernel: "only programs and shared libraries can be profiled",
});

function switchValue(text: string): boolean {
  if (/^([01]|true|false)$/i.test(text)) return /^(1|true)$/i.test(text);
  throw new InvalidArgumentError("It must be 0 or 1.");
}

async function generate(options: Options): Promise<void> {
  const input = options.perfscript ?? options.unsymbolizedProfile;
  if (input === undefined) throw new UsageError("--perfscript or --unsymbolized-profile is required");
  checkSampleFormat(options.format, options);
  checkPlaces(options, [input, options.binary, options.debugBinary]);
  await withReport(options.report, () =>
    (options.perfscript === undefined ? fromUnsymbolized : fromScript)(input, options),
  );
}

function jobOptions({ ignoreStackSamples, useOffset }: Options): GenerateFileOptions {
  const steps = { ...PLAIN_CONTEXTS, ignoreStacks: ignoreStackSamples, estimateContexts: false };
  return { ...steps, basis: "probes", absoluteAddresses: !useOffset };
}

async function fromScript(path: string, options: Options): Promise<Outcome> {
  const binary = { path: options.binary, debugFile: options.debugBinary, mappedNames: options.mappedName };
  const { profiles, usage, warnings } = await runOn(path, (context) =>
    generateProfiles(path, [binary], { ...context, ...jobOptions(options) }),
  );
  writeProfile(options.output, profiles[0].profile, options);
  noteOneBinary(usage, profiles[0]);
  return { ...usageOfBinary(usage, profiles[0]), warnings };
}

async function fromUnsymbolized(path: string, options: Options): Promise<Outcome> {
  const binary = { path: options.binary, debugFile: options.debugBinary };
  const { profile, ranges, usedRanges, warnings } = await runOn(path, (context) =>
    generateFromUnsymbolized(path, binary, { ...context, ...jobOptions(options) }),
  );
  writeProfile(options.output, profile, options);
  noteRanges(ranges, usedRanges);
  return { kind: "ranges", total: ranges, used: usedRanges, warnings };
}
