import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { withInput } from "@profkit/primitives";
import { checkSampleFormat, sampleFile } from "@profkit/profiles";
import { checkPlaces, describeError } from "@profkit/profiles/files";
import {
  type GeneratedProfile,
  needsX86Decoder,
  openProfiledBinary,
  PerfScriptReader,
  type ProfiledBinary,
  readUnsymbolizedProfile,
  type SampleUsage,
} from "@profkit/sample-profile";
import { Command, InvalidArgumentError, Option } from "commander";
import { aliasOptions, refuseOptions } from "../../arguments/llvm-spellings.js";
import { examples, formatOption, repeated } from "../../arguments/values.js";
import { openElfWithSymbols } from "../../binaries/elf.js";
import { UsageError } from "../../failure.js";
import { files } from "../../io/files.js";
import { printJson } from "../../io/output.js";
import { addExtbinaryOptions, type ExtbinaryOptions } from "../../samples/options.js";
import { streamInput } from "../../samples/script-input.js";
import { withDiagnostics } from "../../terminal/diagnostics.js";
import { note, warn } from "../../terminal/messages.js";
import { withProgress } from "../../terminal/progress.js";
import { counted, formatCount, formatShare } from "../../terminal/text.js";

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

/** A profile, with how much of the input went into it: in figures, and in a message with its details. */
interface Result extends GeneratedProfile {
  readonly usage: object;
  readonly account: [message: string, ...details: (string | undefined)[]];
}

const KINDS = {
  branches: "branch records",
  stacks: "branch records with stacks",
  addresses: "addresses only, so counts are estimates",
};
const UNUSED = {
  outside: "in other files or the kernel",
  unsureStack: "in a prologue or epilogue, where the stack is unsure",
  incomplete: "without the branch records or stack that the others have",
} as const;
/** llvm-profgen's steps that are not implemented. Each option is accepted where it turns its step off. */
const ONLY_OFF = {
  "csspgo-preinliner": "pre-inliner",
  "infer-missing-frames": "inference of tail-call frames",
  "gen-cs-nested-profile": "nesting of contexts",
  "csprof-merge-cold-context": "merging of cold contexts",
  "trim-cold-profile": "trimming of cold functions",
};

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
    throw new InvalidArgumentError(`profkit has no ${step}, so it must be 0.`);
  };
  command.addOption(new Option(`--${name} <0>`, `accepted only as 0: there is no ${step}`).argParser(onlyOff));
}
aliasOptions(command, { ps: "perfscript", up: "unsymbolized-profile" });
refuseOptions(command, {
  "perfdata pd": "pipe `perf script -F pid,ip,brstack --show-mmap-events` into --perfscript -",
  pid: "pass --pid to perf script",
  "skip-symbolization llvm-sample-profile use-first-loadable-segment-as-base update-total-samples show-density":
    "use llvm-profgen for this",
  "show-detailed-warning": "--report tells what became of the samples",
  "show-disassembly-only show-pseudo-probe": "see `profkit probes dump`",
  "use-dwarf-correlation dwp": "profiles are made from probes, not from line tables",
  "csprof-max-context-depth csprof-max-cold-context-depth csprof-max-unsymbolized-context-depth compress-recursion":
    "contexts are kept whole, with recursion collapsed",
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
  const writeReport = (content: object): void => {
    if (options.report !== undefined) printJson(content, options.report);
  };
  const outcome = await writeProfile(input, options).catch((error: Error) => {
    // Otherwise the report of an earlier run would stand for this one.
    writeReport({ succeeded: false, error: describeError(error) });
    throw error;
  });
  writeReport({ succeeded: true, ...outcome.usage, warnings: outcome.warnings });
}

async function writeProfile(input: string, options: Options): Promise<Result> {
  const binary = await openSampledBinary(options);
  const read = options.perfscript === undefined ? fromUnsymbolized : fromScript;
  const result = await read(input, binary, options);
  const { profile, warnings, account } = result;
  for (const { message, remedy } of warnings) warn(message, remedy);
  files.write(
    options.output,
    withDiagnostics((onWarning) => sampleFile(profile, options.format, options, onWarning)),
  );
  note(...account);
  return result;
}

async function openSampledBinary({ binary, debugBinary }: Options): Promise<ProfiledBinary> {
  const { elf, symbolFile } = openElfWithSymbols(binary, debugBinary);
  const x86Decoder = needsX86Decoder(elf) ? (await import("@profkit/sample-profile/node")).decodeX86 : undefined;
  return withInput(binary, () => openProfiledBinary(elf, { symbolFile, x86Decoder }));
}

async function fromScript(path: string, binary: ProfiledBinary, options: Options): Promise<Result> {
  // perf names the file that a link such as libfoo.so leads to.
  const paths = options.mappedName ?? [
    options.binary,
    ...(options.binary === "-" ? [] : [realpathSync.native(options.binary)]),
  ];
  const reader = new PerfScriptReader(binary, {
    names: paths.map((name) => basename(name)),
    ignoreStacks: options.ignoreStackSamples,
  });
  await withProgress("Reading samples", (onProgress) => streamInput(path, (chunk) => reader.push(chunk), onProgress));
  const generated = withInput(path, () => reader.finish());
  return { ...generated, account: accountOf(generated.usage) };
}

function accountOf(usage: SampleUsage): Result["account"] {
  const { used, total, kind } = usage;
  const unused = Object.entries(UNUSED).map(([reason, text]) => {
    const count = usage[reason as keyof typeof UNUSED];
    return count > 0 ? `${formatCount(count)} ${text}` : undefined;
  });
  return [
    `used ${formatCount(used)} of ${counted(total, "sample")} (${formatShare(used / total)}): ${KINDS[kind]}`,
    ...unused,
  ];
}

function fromUnsymbolized(path: string, binary: ProfiledBinary, { useOffset }: Options): Result {
  const { ranges, usedRanges, ...generated } = withInput(path, () =>
    readUnsymbolizedProfile(files.read(path), binary, { absoluteAddresses: !useOffset }),
  );
  const usage = { kind: "ranges", total: ranges, used: usedRanges };
  return { ...generated, usage, account: [`used ${formatCount(usedRanges)} of ${counted(ranges, "sampled range")}`] };
}
