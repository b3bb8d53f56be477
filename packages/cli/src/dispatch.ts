import { OptionError } from "@profkit/profiles";
import { type Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { normalizeSpellings, overriddenOptions } from "./arguments/llvm-spellings.js";
import { expandResponseFiles, splitWords } from "./arguments/response-files.js";
import { COMMANDS, COMMANDS_BY_JOB, type CommandEntry, loadCommand } from "./command-table.js";
import { CommandError, UsageError } from "./failure.js";
import { printLines } from "./io/output.js";
import { note, warn } from "./terminal/messages.js";
import { messageOf } from "./terminal/remedies.js";
import { printable } from "./terminal/text.js";
import { setVerbosity } from "./terminal/verbosity.js";

const USAGE_STATUS = 2;
const HELP = /^(--?help(-list)?(-hidden)?|-h)$/;
const VERSION = /^--?version$/;

/** Runs the command that the words name. */
export async function dispatch(commandLine: readonly string[]): Promise<void> {
  const words = withHelpLast(expandResponseFiles(commandLine));
  const entry = COMMANDS.find(({ name }) => name.split(" ").every((word, index) => words[index] === word));
  if (entry) await runCommand(entry, words.slice(entry.name.split(" ").length));
  else await answerWithoutCommand(words);
}

/** `help cov show` and `cov help show` mean `cov show --help`. */
function withHelpLast(words: readonly string[]): readonly string[] {
  const isGroup = COMMANDS.some(({ name }) => name.startsWith(`${words[0]} `));
  const at = isGroup ? 1 : 0;
  return words[at] === "help" ? [...words.toSpliced(at, 1), "--help"] : words;
}

async function runCommand(entry: CommandEntry, words: string[]): Promise<void> {
  const command = (await loadCommand(entry)).exitOverride().configureOutput({ outputError: (): void => {} });
  try {
    const given = normalizeSpellings(words, command);
    if (await answerQuestion(given, command)) return;
    command.hook("preAction", () => {
      const { quiet, verbose } = command.opts();
      if (quiet && verbose) throw new UsageError("--quiet cannot be used with --verbose");
      if (quiet || verbose) setVerbosity(quiet ? "quiet" : "verbose");
      for (const flag of overriddenOptions(given, command))
        warn(`${flag} is given more than once, and only the last counts`);
    });
    const added = environmentFlags(entry);
    const all = added.length === 0 ? given : normalizeSpellings(withFlagsLast(words, added), command);
    await command.parseAsync(all, { from: "user" });
    if (command.opts().verbose) noteCost();
  } catch (error) {
    if (!(error instanceof CommanderError || error instanceof UsageError || error instanceof OptionError)) throw error;
    throw new CommandError(
      messageOf(error)
        .replace(/^error: /, "")
        .replaceAll("\n", " "),
      {
        remedy: `See \`profkit ${entry.name} --help\`.`,
        status: entry.dropIn ? 1 : USAGE_STATUS,
      },
    );
  }
}

/** Prints the help or the version, if the words ask for one. */
async function answerQuestion(words: string[], command: Command): Promise<boolean> {
  if (!words.some((word) => HELP.test(word) || VERSION.test(word))) return false;
  const asked = unknownOptions(words, command).find((word) => HELP.test(word) || VERSION.test(word));
  if (asked === undefined) return false;
  if (VERSION.test(asked)) printVersion();
  else printLines((await import("./help/command-help.js")).commandHelp(command, asked.endsWith("hidden")));
  return true;
}

/** Of normalized words, those that are neither an option's value nor after `--`. */
function unknownOptions(words: readonly string[], { options }: Command): string[] {
  const takesValue = (word: string): boolean => options.some((it) => it.required && (it.long ?? it.short) === word);
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return words.slice(0, end).filter((_, index) => !takesValue(words[index - 1]));
}

function environmentFlags({ flagsVariable }: CommandEntry): string[] {
  return expandResponseFiles(splitWords((flagsVariable && process.env[flagsVariable]) ?? ""));
}

// They come last, so that they win over the caller's own.
function withFlagsLast(words: readonly string[], flags: readonly string[]): string[] {
  return words.toSpliced(words.includes("--") ? words.indexOf("--") : words.length, 0, ...flags);
}

function noteCost(): void {
  const peakMiB = Math.round(process.resourceUsage().maxRSS / 1024);
  note(`took ${process.uptime().toFixed(2)} s and at most ${peakMiB} MiB`);
}

function printVersion(): void {
  printLines([`profkit ${manifest.version}`]);
}

async function answerWithoutCommand(words: readonly string[]): Promise<void> {
  const group = COMMANDS.filter(({ name }) => name.startsWith(`${words[0]} `));
  const commands = group.length > 0 ? group : COMMANDS;
  const asked = words[group.length > 0 ? 1 : 0];
  if (VERSION.test(asked) || asked === "-V") {
    printVersion();
  } else if (HELP.test(asked)) {
    printLines((await import("./help/command-help.js")).overview(COMMANDS_BY_JOB, commands));
  } else if (words[0] === "cov" && (asked === "gcov" || asked === "convert-for-testing")) {
    throw new CommandError(`llvm-cov's \`${asked}\` command is not supported`, {
      remedy: "profkit reads source-based coverage: build with -fprofile-instr-generate -fcoverage-mapping.",
    });
  } else {
    throw new CommandError(asked === undefined ? "no command was given" : `unknown command '${printable(asked)}'`, {
      remedy: `The commands are: ${commands.map(({ name }) => name).join(", ")}. See \`profkit --help\`.`,
      status: USAGE_STATUS,
    });
  }
}
