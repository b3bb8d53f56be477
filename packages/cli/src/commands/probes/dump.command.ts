import { demangle } from "@profkit/binary/demangle";
import type { Probe, ProbeMap, ProbeReader } from "@profkit/pseudo-probe";
import type { Command } from "commander";
import { examples, formatOption, pattern } from "../../arguments/values.js";
import { CommandError } from "../../failure.js";
import { printLines } from "../../io/output.js";
import { type ProbeBinaryOptions, probeCommand, withProbes } from "../../probes/open.js";
import { ProbePrinter } from "../../probes/probe-printer.js";
import { warn } from "../../terminal/messages.js";
import { type OnProgress, withProgress } from "../../terminal/progress.js";
import { counted } from "../../terminal/text.js";

interface DumpOptions extends ProbeBinaryOptions {
  readonly function?: RegExp;
  readonly format: "text" | "json" | "jsonl";
}

const PROBES_PER_REPORT = 2 ** 16;

export const command: Command = probeCommand()
  .option(
    "--function <pattern>",
    "only functions whose mangled or demangled name matches, with their inlinees",
    pattern,
  )
  .addOption(formatOption("text", "json", "jsonl"))
  .addHelpText(
    "after",
    examples("profkit probes dump app --function '^Parser::'", "profkit probes dump app --format=jsonl > probes.jsonl"),
  )
  .action(dump);

function dump(path: string, options: DumpOptions): void {
  const { format } = options;
  const { map, printer } = withProbes(path, options, (reader) => ({
    map: reader.decode({ guids: options.function && findFunctions(path, reader, options.function) }),
    printer: new ProbePrinter(reader),
  }));
  withProgress("Writing probes", (onProgress) => {
    // A bar would break up lines that go to the same terminal.
    const report = process.stdout.isTTY ? undefined : onProgress;
    const lines = eachProbe(map, (probe) => (format === "text" ? printer.text(probe) : printer.json(probe)), report);
    printLines(format === "json" ? asArray(lines) : lines);
  });
  if (map.addressedLength < map.length) {
    const lost = counted(map.length - map.addressedLength, "probe has", "probes have");
    warn(`${path}: ${lost} no address`, "If it is stripped, pass --debug-binary. `profkit probes verify` says more.");
  }
}

function findFunctions(path: string, reader: ProbeReader, wanted: RegExp): bigint[] {
  const guids = reader.findFunctions((name) => wanted.test(name) || wanted.test(demangle(name)));
  if (guids.length > 0) return guids;
  throw new CommandError(`${path}: no function with probes matches ${wanted}`, {
    remedy: "The pattern is a regular expression. A function that is always inlined is listed under its callers.",
  });
}

function* eachProbe(map: ProbeMap, print: (probe: Probe) => string, onProgress?: OnProgress): Generator<string> {
  for (let row = 0; row < map.length; row++) {
    if (row % PROBES_PER_REPORT === 0) onProgress?.(row, map.length);
    yield print(map.probe(row));
  }
}

function* asArray(values: Iterable<string>): Generator<string> {
  yield "[";
  let held: string | undefined;
  for (const value of values) {
    if (held !== undefined) yield `${held},`;
    held = value;
  }
  if (held !== undefined) yield held;
  yield "]";
}
