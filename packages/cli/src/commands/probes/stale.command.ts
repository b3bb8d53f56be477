import { type Binary, buildIdOf } from "@profkit/binary";
import { demangle } from "@profkit/binary/demangle";
import { withInput } from "@profkit/primitives";
import { loadProfile } from "@profkit/profiles";
import { readBinaryOrProfileAt } from "@profkit/profiles/node";
import { hasProbes, openProbes, type ProbeReader } from "@profkit/pseudo-probe";
import { findStaleFunctions, type SampleProfile, type Staleness } from "@profkit/sample-profile";
import { Command } from "commander";
import { aliasOptions } from "../../arguments/llvm-spellings.js";
import { examples, formatOption, integer, percent, repeated } from "../../arguments/values.js";
import { CommandError } from "../../failure.js";
import { printJson, printLines } from "../../io/output.js";
import { type JobContext, runJob } from "../../job.js";
import { printMessage } from "../../terminal/messages.js";
import { counted, formatCount, formatShare, tableLines } from "../../terminal/text.js";

interface Options {
  readonly debugBinary?: readonly string[];
  readonly debugFileDirectory?: readonly string[];
  readonly maxStale: number;
  readonly limit: number;
  readonly mangled?: true;
  readonly format: "text" | "json";
}

export const command = new Command()
  .usage("[options] <binary>... <reference>")
  .argument("<binary>", "the new build; its shared libraries may follow")
  .argument("<reference...>", "last: a probe-based sample profile, or an older build")
  .option("--debug-binary <file>", "a stripped binary's debug file, if only that has the probes (repeatable)", repeated)
  .option("--debug-file-directory <folder>", "where to find debug files (repeatable)", repeated)
  .option("--max-stale <percent>", "exit with 1 if a larger share is stale", percent, 0)
  .option("-n, --limit <count>", "the most functions to list as text; 0 lists all", integer(), 50)
  .option("--mangled", "print names as the profile has them")
  .addOption(formatOption("text", "json"))
  .addHelpText(
    "after",
    examples(
      "profkit probes stale app app.prof --max-stale 5",
      "profkit probes stale app libcodec.so merged.prof",
      "profkit probes stale app old/app",
    ),
  )
  .action(compare);

aliasOptions(command, { symbols: "debug-binary" });

async function compare(first: string, rest: string[], options: Options): Promise<void> {
  const [binaryPaths, referencePath] = [[first, ...rest.slice(0, -1)], rest[rest.length - 1]];
  const { staleness, unit } = await runJob({ debugFileDirectory: options.debugFileDirectory }, async (job) => {
    const debugFiles = (options.debugBinary ?? []).map((path) => job.finder.open(path));
    const opened = binaryPaths.map((path) => job.finder.open(path));
    const unpaired = debugFiles.find((file) => !opened.some((binary) => buildIdOf(binary) === buildIdOf(file)));
    if (unpaired) throw new CommandError(`${unpaired.path}: its build id is that of none of the binaries`);
    const unmarked = debugFiles.filter((file) => buildIdOf(file) === undefined);
    if (unmarked.length > 0 && opened.filter((binary) => buildIdOf(binary) === undefined).length > 1) {
      throw new CommandError(`${unmarked[0].path}: has no build id to tell which binary it belongs to`, {
        remedy: "Name the debug file in place of its binary.",
      });
    }
    const binaries = opened.map((binary) => withDescriptors(withProbes(binary, debugFiles, job), job));
    const reference = await openReference(referencePath, job);
    return {
      staleness: withInput(referencePath, () => findStaleFunctions(binaries, reference)),
      unit: "decode" in reference ? "functions" : "samples",
    };
  });
  const share = shareOf(staleness.staleWeight, staleness);
  if (options.format === "json") printJson({ unit, share, ...staleness });
  else printLines(reportLines(staleness, unit, options));
  if (Number(staleness.staleWeight) * 100 > options.maxStale * Number(staleness.totalWeight)) {
    printMessage("error", `${shareText(share)} of the ${unit} are stale; --max-stale allows ${options.maxStale}%`);
    process.exitCode = 1;
  }
}

/** The binary or, if its probes have been stripped, its debug file. */
function withProbes(binary: Binary, debugFiles: readonly Binary[], { finder }: JobContext): Binary {
  const holdsProbes = (file: Binary): boolean => hasProbes(file.object);
  const given = debugFiles.filter((file) => buildIdOf(file) === buildIdOf(binary));
  return [binary, ...given].find(holdsProbes) ?? finder.findCompanion(binary, holdsProbes) ?? binary;
}

// Reading them here lets a fault be blamed on the right file.
function withDescriptors(binary: Binary, job: JobContext): ProbeReader {
  return withInput(binary.path, () => {
    const reader = openProbes(binary.object, { onProgress: (done, total) => job.onProgress(done, total, "probes") });
    reader.descriptors();
    return reader;
  });
}

async function openReference(path: string, job: JobContext): Promise<SampleProfile | ProbeReader> {
  const input = await readBinaryOrProfileAt(path, job);
  if ("object" in input) return withDescriptors(withProbes(input, [], job), job);
  return loadProfile(input, { ...job, kind: "sample" }).profile;
}

function shareOf(weight: bigint, { totalWeight }: Staleness): number {
  return totalWeight > 0n ? Number(weight) / Number(totalWeight) : 0;
}

function shareText(share: number): string {
  return share > 0 && share < 0.0005 ? "<0.1%" : formatShare(share);
}

function* reportLines(staleness: Staleness, unit: string, { limit, mangled }: Options): Generator<string> {
  const { stale, functions, staleWeight } = staleness;
  const bySamples = unit === "samples";
  const ofSamples = bySamples ? `, with ${shareText(shareOf(staleWeight, staleness))} of the samples` : "";
  yield `${formatCount(stale.length)} of ${counted(functions, "function")} stale${ofSamples}.`;
  if (stale.length === 0) return;
  const listed = stale.slice(0, limit || undefined);
  const rows = listed.map(({ name, status, weight }) => [
    ...(bySamples ? [shareText(shareOf(weight, staleness)), formatCount(weight)] : []),
    status,
    mangled ? name : demangle(name),
  ]);
  const figures = bySamples ? ["Share", "Samples"].map((title) => ({ title, align: "right" as const })) : [];
  yield* ["", ...tableLines([...figures, { title: "Status" }, { title: "Function" }], rows)];
  if (listed.length < stale.length) yield `and ${formatCount(stale.length - listed.length)} more; --limit=0 lists all`;
  yield* causeLines(staleness, bySamples ? "profile" : "older binary");
}

function* causeLines({ stale, renumberedIn }: Staleness, reference: string): Generator<string> {
  if (renumberedIn) {
    const [newer, older] = renumberedIn === "binary" ? ["binary", reference] : [reference, "binary"];
    yield "";
    yield `The ${older} is from LLVM 18 or earlier and the ${newer} from 19 or later. LLVM 19 renumbered the probes,`;
    yield "so checksums differ even where the source does not. Record a profile with the compiler that will use it.";
  }
  const renamed = stale.filter(({ status }) => status === "renamed").length;
  if (renamed > 0) {
    yield "";
    const changed = stale.some(({ isGuess }) => isGuess) ? "may have changed" : "changed";
    yield `${counted(renamed, "static function")} ${changed} only in the .__uniq. suffix, which is a hash of the source path as typed.`;
    if (changed !== "changed") yield "The profile has only hashes for names, so that is told by checksums alone.";
    yield `Compile with the same paths, from the same folder, as the build of the ${reference}.`;
  }
}
