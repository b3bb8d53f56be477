import { decodeText, FormatError, TextLines } from "@profkit/primitives";
import type { Probe } from "@profkit/pseudo-probe";
import type { Command } from "commander";
import { examples, formatOption } from "../../arguments/values.js";
import { UsageError, withFile } from "../../failure.js";
import { readInput } from "../../io/input.js";
import { printLines } from "../../io/output.js";
import { type ProbeBinaryOptions, probeCommand, withProbes } from "../../probes/open.js";
import { hex, jsonLines, ProbePrinter } from "../../probes/probe-printer.js";
import { warn } from "../../terminal/messages.js";

interface LookupOptions extends ProbeBinaryOptions {
  readonly format: "text" | "json" | "jsonl";
}

/** An address or a range, and how the output names it. */
interface Query {
  readonly start: bigint;
  readonly end: bigint;
  readonly label: string;
}

const ADDRESS = /(?:0x)?0*([\da-f]{1,16})/.source;
const QUERY = new RegExp(`^${ADDRESS}(?:-${ADDRESS})?$`, "i");

export const command: Command = probeCommand()
  .argument("[address...]", "link-time addresses in hex, or ranges START-END without END; default: standard input")
  .addOption(formatOption("text", "json", "jsonl"))
  .addHelpText(
    "after",
    examples(
      "profkit probes lookup app 0x401136 0x401200-0x401240",
      "profkit probes lookup app --format=jsonl < addresses",
    ),
  )
  .action(lookUp);

function lookUp(path: string, words: string[], options: LookupOptions): void {
  const { format } = options;
  if (words.length === 0 && (path === "-" || process.stdin.isTTY)) throw new UsageError("no address was given");
  const queries = words.length > 0 ? words.map(parseArgument) : withFile("-", () => parseLines(readInput("-")));
  const { map, printer, isStripped } = withProbes(path, options, (reader) => ({
    map: reader.decode({ ranges: queries }),
    printer: new ProbePrinter(reader),
    isStripped: !reader.functionSymbols().isComplete,
  }));
  let misses = 0;

  function* answers(print: (query: Query, probes: Probe[]) => Iterable<string>): Generator<string> {
    for (const query of queries) {
      const probes = map.probesAt(query.start, query.end);
      if (probes.length === 0) misses++;
      yield* print(query, probes);
    }
  }
  const asText = ({ label }: Query, probes: Probe[]): string[] =>
    probes.length > 0 ? probes.map((probe) => printer.text(probe)) : [`${label}  no probes`];
  const asJson = ({ label }: Query, probes: Probe[]): string[] => [
    `{"query":"${label}","probes":[${probes.map((probe) => printer.json(probe)).join(",")}]}`,
  ];
  printLines(format === "text" ? answers(asText) : jsonLines(format, answers(asJson)));
  if (misses > 0 && isStripped) {
    warn(
      `${path}: is stripped, and probes from clang 16 and later need symbols`,
      "Pass its debug file with --symbols.",
    );
  }
}

function parseQuery(word: string): Query | undefined {
  const [, first, second] = QUERY.exec(word) ?? [];
  if (first === undefined) return undefined;
  const start = BigInt(`0x${first}`);
  if (second === undefined) return { start, end: start + 1n, label: hex(start) };
  const end = BigInt(`0x${second}`);
  return end > start ? { start, end, label: `${hex(start)}-${hex(end)}` } : undefined;
}

function complaint(word: string): string {
  return `"${word.slice(0, 60)}" is not a 64-bit hex address or a rising range`;
}

function parseArgument(word: string): Query {
  const query = parseQuery(word);
  if (query === undefined) throw new UsageError(complaint(word));
  return query;
}

function parseLines(text: Uint8Array): Query[] {
  const queries: Query[] = [];
  for (const lines = new TextLines(text); lines.next(); ) {
    for (const word of decodeText(lines.bytes()).trim().split(/\s+/)) {
      const query = parseQuery(word);
      if (query === undefined) throw new FormatError({ code: "malformed", line: lines.line, message: complaint(word) });
      queries.push(query);
    }
  }
  return queries;
}
