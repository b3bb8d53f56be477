import { decodeText, FormatError, TextLines, withInput } from "@profkit/primitives";
import { isTerminal } from "@profkit/profiles/files";
import type { ProbeMap } from "@profkit/pseudo-probe";
import type { Command } from "commander";
import { examples, formatOption } from "../../arguments/values.js";
import { UsageError } from "../../failure.js";
import { files } from "../../io/files.js";
import { type ProbeBinaryOptions, probeCommand, withProbes } from "../../probes/open.js";
import { hex, ProbePrinter } from "../../probes/probe-printer.js";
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
  .argument("[address...]", "link-time addresses in hex, or ranges START-END (END excluded); default: standard input")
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
  const queries = readQueries(path, words);
  const { map, printer, isStripped } = withProbes(path, options, (reader) => ({
    map: reader.decode({ ranges: queries }),
    printer: new ProbePrinter(reader),
    isStripped: !reader.functionSymbols().isComplete,
  }));
  // A range can hold tens of millions of probes, so an answer is written a probe at a time.
  files.write("-", format === "text" ? textAnswers(map, queries, printer) : jsonAnswers(map, queries, printer, format));
  if (isStripped && queries.some(({ start, end }) => map.firstRowFrom(start) === map.firstRowFrom(end))) {
    warn(
      `${path}: is stripped, and probes from clang 16 and later need symbols`,
      "Pass its debug file with --debug-binary.",
    );
  }
}

function* textAnswers(map: ProbeMap, queries: readonly Query[], printer: ProbePrinter): Generator<string> {
  for (const { start, end, label } of queries) {
    const [firstRow, endRow] = [map.firstRowFrom(start), map.firstRowFrom(end)];
    if (firstRow === endRow) yield `${label}  no probes\n`;
    for (let row = firstRow; row < endRow; row++) yield `${printer.text(map.probe(row))}\n`;
  }
}

function* jsonAnswers(
  map: ProbeMap,
  queries: readonly Query[],
  printer: ProbePrinter,
  format: "json" | "jsonl",
): Generator<string> {
  if (format === "json") yield "[\n";
  for (const [position, { start, end, label }] of queries.entries()) {
    const [firstRow, endRow] = [map.firstRowFrom(start), map.firstRowFrom(end)];
    yield `{"query":"${label}","probes":[`;
    for (let row = firstRow; row < endRow; row++) yield `${row > firstRow ? "," : ""}${printer.json(map.probe(row))}`;
    yield format === "json" && position + 1 < queries.length ? "]},\n" : "]}\n";
  }
  if (format === "json") yield "]\n";
}

function readQueries(path: string, words: readonly string[]): Query[] {
  if (words.length > 0 && words.join() !== "-") return words.map(parseArgument);
  if (path === "-" || (words.length === 0 && isTerminal(0))) throw new UsageError("no address was given");
  return withInput("-", () => parseLines(files.read("-")));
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
    for (const word of decodeText(lines.bytes()).split("#", 1)[0].match(/\S+/g) ?? []) {
      const query = parseQuery(word);
      if (query === undefined) throw new FormatError({ code: "malformed", line: lines.line, message: complaint(word) });
      queries.push(query);
    }
  }
  return queries;
}
