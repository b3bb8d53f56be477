import type { Command } from "commander";
import { UsageError } from "../failure.js";

const TRUE = /^(true|1|)$/i;
const FALSE = /^(false|0)$/i;

const refusals = new WeakMap<Command, ReadonlyMap<string, string>>();
const aliases = new WeakMap<Command, Readonly<Record<string, string>>>();

/** Makes a command refuse options of LLVM's tools by name. Each key lists names, without dashes, that share a reason. */
export function refuseOptions(command: Command, reasons: Readonly<Record<string, string>>): Command {
  const added = Object.entries(reasons).flatMap(([names, reason]) =>
    names.split(" ").map((name): [string, string] => [name, reason]),
  );
  refusals.set(command, new Map([...refusedOptions(command), ...added]));
  return command;
}

/** Each refused option's name, with the reason. */
export function refusedOptions(command: Command): ReadonlyMap<string, string> {
  return refusals.get(command) ?? new Map();
}

/** Gives options further names, from alias to real name, both without dashes. */
export function aliasOptions(command: Command, names: Readonly<Record<string, string>>): Command {
  aliases.set(command, { ...aliases.get(command), ...names });
  return command;
}

/**
 * Rewrites LLVM's spellings as commander's: an option takes one dash or two, its value follows `=` or a space, and a
 * switch takes `=true` or `=false`. The last mention of a switch wins. `--json` stands for `--format=json`.
 */
export function normalizeSpellings(words: readonly string[], command: Command): string[] {
  let normalized: string[] = [];
  for (let i = 0; i < words.length; i++) {
    if (words[i] === "--") return [...normalized, ...words.slice(i)];
    const [, spelled, value] = /^--?([^-=][^=]*)(?:=(.*))?$/s.exec(words[i]) ?? [];
    const name = aliases.get(command)?.[spelled] ?? spelled;
    const reason = refusedOptions(command).get(name);
    if (reason !== undefined) throw new UsageError(`--${spelled} is not supported: ${reason}`);
    const option = command.options.find(({ long, short }) => long === `--${name}` || short === `-${name}`);
    const flag = option?.long ?? option?.short;
    if (!option && name === "json" && value === undefined && printsJson(command)) {
      normalized.push("--format=json");
    } else if (!option || !flag) {
      normalized.push(name !== undefined && name.length > 2 ? `--${name}` : words[i]);
    } else if (option.required) {
      const given = value ?? words[++i];
      normalized.push(...(given === undefined ? [flag] : [flag, given]));
    } else if (value === undefined || TRUE.test(value)) {
      normalized.push(flag);
    } else if (FALSE.test(value)) {
      normalized = normalized.filter((word) => word !== flag);
      // A switch that is on by default has a negative twin.
      if (command.options.some(({ long }) => long === `--no-${name}`)) normalized.push(`--no-${name}`);
    } else {
      throw new UsageError(`${flag} takes true or false, not '${value}'`);
    }
  }
  return normalized;
}

/** Of a command that has parsed them, the options that normalized words give several values but that keep only one. */
export function overriddenOptions(normalized: readonly string[], command: Command): string[] {
  const words = normalized.includes("--") ? normalized.slice(0, normalized.indexOf("--")) : normalized;
  const valuesOf = (flag: string): Set<string> => new Set(words.filter((_, index) => words[index - 1] === flag));
  return command.options
    .filter((option) => option.required && !Array.isArray(command.getOptionValue(option.attributeName())))
    .map(({ long, short }) => `${long ?? short}`)
    .filter((flag) => words.indexOf(flag) !== words.lastIndexOf(flag) && valuesOf(flag).size > 1);
}

function printsJson({ options }: Command): boolean {
  return options.some(({ long, argChoices }) => long === "--format" && argChoices?.includes("json"));
}
