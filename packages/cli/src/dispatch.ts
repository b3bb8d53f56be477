import { CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { normalizeSpellings, overriddenOptions } from "./arguments/llvm-spellings.js";
import { expandResponseFiles, splitWords } from "./arguments/response-files.js";
import { COMMANDS, type CommandEntry, loadCommand } from "./command-table.js";
import { CommandError, UsageError } from "./failure.js";
import { printLines } from "./io/output.js";
import { warn } from "./terminal/messages.js";
import { printable, tableLines } from "./terminal/text.js";

const USAGE_STATUS = 2;

/** Runs the command that the words name. */
export async function dispatch(commandLine: readonly string[]): Promise<void> {
  const words = expandResponseFiles(commandLine);
  const entry = COMMANDS.find(({ name }) => name.split(" ").every((word, index) => words[index] === word));
  if (entry) await runCommand(entry, words.slice(entry.name.split(" ").length));
  else answerWithoutCommand(words);
}

async function runCommand(entry: CommandEntry, words: string[]): Promise<void> {
  const command = (await loadCommand(entry))
    .name(`profkit ${entry.name}`)
    .exitOverride()
    .configureOutput({ outputError: (): void => {} });
  if (!command.description()) command.description(entry.summary);
  try {
    const given = normalizeSpellings(words, command);
    command.hook("preAction", () => {
      for (const flag of overriddenOptions(given, command))
        warn(`${flag} is given more than once, and only the last counts`);
    });
    const added = environmentFlags(entry);
    const all = added.length === 0 ? given : normalizeSpellings(withFlagsLast(words, added), command);
    await command.parseAsync(all, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    if (!(error instanceof CommanderError || error instanceof UsageError)) throw error;
    throw new CommandError(error.message.replace(/^error: /, "").replaceAll("\n", " "), {
      remedy: `See \`profkit ${entry.name} --help\`.`,
      status: entry.dropIn ? 1 : USAGE_STATUS,
    });
  }
}

function environmentFlags({ flagsVariable }: CommandEntry): string[] {
  return expandResponseFiles(splitWords((flagsVariable && process.env[flagsVariable]) ?? ""));
}

// They come last, so that they win over the caller's own.
function withFlagsLast(words: readonly string[], flags: readonly string[]): string[] {
  return words.toSpliced(words.includes("--") ? words.indexOf("--") : words.length, 0, ...flags);
}

function answerWithoutCommand(words: readonly string[]): void {
  const group = COMMANDS.filter(({ name }) => name.startsWith(`${words[0]} `));
  const asked = words[group.length > 0 ? 1 : 0];
  if (/^(--?version|-V)$/.test(asked)) {
    printLines([`profkit ${manifest.version}`]);
  } else if (/^(--?help|-h|help)$/.test(asked)) {
    printLines(helpLines(group.length > 0 ? group : COMMANDS));
  } else if (words[0] === "order") {
    throw new CommandError("llvm-profdata's `order` command is not supported", {
      remedy: "Merge with profkit, then run `llvm-profdata order` on the result.",
    });
  } else {
    const known = (group.length > 0 ? group : COMMANDS).map(({ name }) => name).join(", ");
    throw new CommandError(asked === undefined ? "no command was given" : `unknown command '${printable(asked)}'`, {
      remedy: `The commands are: ${known}. See \`profkit --help\`.`,
      status: USAGE_STATUS,
    });
  }
}

function helpLines(commands: readonly CommandEntry[]): string[] {
  return [
    "Usage: profkit COMMAND [options]",
    "",
    "Reads, merges, converts and explains the profile data of clang, rustc and Swift.",
    "",
    ...tableLines(
      [{ title: "Command" }, { title: "Job" }],
      commands.map(({ name, summary }) => [name, summary]),
    ),
    "",
    "Example:",
    `  profkit ${commands[0].name} --help`,
  ];
}
