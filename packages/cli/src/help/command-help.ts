import { isTerminal } from "@profkit/profiles/files";
import type { Command } from "commander";
import { refusedOptions } from "../arguments/llvm-spellings.js";

interface Entry {
  readonly name: string;
  readonly summary: string;
}

const DEFAULT_WIDTH = 80;
const [MIN_WIDTH, MAX_WIDTH] = [40, 120];
// A quoted part of an example is never broken.
const EXAMPLE_WORD = /(?:'[^']*'|"[^"]*"|\S)+/g;

/** The list of commands, under their jobs. */
export function overview(byJob: Readonly<Record<string, readonly Entry[]>>, listed: readonly Entry[]): string[] {
  const width = helpWidth();
  const termWidth = Math.max(...listed.map(({ name }) => name.length));
  const sections = Object.entries(byJob).flatMap(([job, entries]) => {
    const items = entries.filter((entry) => listed.includes(entry));
    const lines = items.flatMap(({ name, summary }) => item(name, summary, termWidth, width));
    return items.length > 0 ? [`${job}:`, ...lines, ""] : [];
  });
  return [
    "Usage: profkit COMMAND [options]",
    "",
    ...wrap("Reads, merges, converts and explains the profile data of clang, rustc and Swift.".split(" "), width),
    "",
    ...sections,
    "Example:",
    `  profkit help ${listed[0].name}`,
  ];
}

/** A command's help, fitted to the terminal. `withRefused` adds the options of LLVM's tool that it does not take. */
export function commandHelp(command: Command, withRefused: boolean, width: number = helpWidth()): string[] {
  const termWidth = Math.floor(width / 3);
  let text = "";
  command
    .configureHelp({ formatItem: (term, _, description) => item(term, description, termWidth, width).join("\n") })
    .configureOutput({
      writeOut(part: string): void {
        text += part;
      },
      getOutHelpWidth: () => width,
    })
    .outputHelp();
  const refused = withRefused ? [...refusedOptions(command)] : [];
  return [
    ...text
      .trimEnd()
      .split("\n")
      .flatMap((line) => fit(line, width)),
    ...(refused.length > 0 ? ["", "Not supported:"] : []),
    ...refused.flatMap(([name, reason]) => item(`--${name}`, reason, termWidth, width)),
  ];
}

function helpWidth(): number {
  const columns = Number(process.env.COLUMNS) || (isTerminal(1) && process.stdout.columns) || DEFAULT_WIDTH;
  return Math.min(Math.max(columns, MIN_WIDTH), MAX_WIDTH);
}

/** A term with its description beside it or, if the term is long, below it. */
function item(term: string, description: string, termWidth: number, width: number): string[] {
  const indent = " ".repeat(termWidth + 4);
  const lines = wrap(description.split(/\s+/), width - indent.length).map((line) => indent + line);
  const head = `  ${term}`;
  return term.length > termWidth ? [head, ...lines] : [head + lines[0].slice(head.length), ...lines.slice(1)];
}

/** Breaks a long line. An example stays a command that can be pasted. */
function fit(line: string, width: number): string[] {
  if (line.length <= width) return [line];
  const indent = " ".repeat(line.length - line.trimStart().length);
  const isExample = /^ {2}\S.*\bprofkit |^ {2}profkit\b/.test(line);
  const hanging = `${indent}    `;
  const parts = wrap(line.match(isExample ? EXAMPLE_WORD : /\S+/g) ?? [], width - hanging.length - 2);
  const ending = (index: number): string => (isExample && index < parts.length - 1 ? " \\" : "");
  return parts.map((part, index) => (index === 0 ? indent : hanging) + part + ending(index));
}

function wrap(words: readonly string[], width: number): string[] {
  const lines = [words[0]];
  for (const word of words.slice(1)) {
    const last = lines.length - 1;
    if (lines[last].length + 1 + word.length <= width) lines[last] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
