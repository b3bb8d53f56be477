import type { Command } from "commander";
import { COMMANDS, loadCommand } from "../command-table.js";

/** What completion scripts and the man page say of one command. */
export interface CatalogEntry {
  readonly words: readonly string[];
  readonly summary: string;
  readonly command: Command;
  readonly options: readonly CatalogOption[];
}

export interface CatalogOption {
  /** Each spelling, with its dashes. */
  readonly flags: readonly string[];
  readonly description: string;
  readonly takesValue: boolean;
  readonly choices: readonly string[];
}

export function loadCatalog(): Promise<CatalogEntry[]> {
  return Promise.all(
    COMMANDS.map(async (entry) => {
      const command = await loadCommand(entry);
      const options = command
        .createHelp()
        .visibleOptions(command)
        .map(({ short, long, description, required, argChoices = [] }) => ({
          flags: [short, long].filter((flag) => flag !== undefined),
          description,
          takesValue: required,
          choices: argChoices,
        }));
      return { words: entry.name.split(" "), summary: entry.summary, command, options };
    }),
  );
}

/** For the empty prefix and for each group, the words that may come next, each with its meaning. */
export function nextWords(catalog: readonly CatalogEntry[]): Map<string, Map<string, string>> {
  const next = new Map<string, Map<string, string>>([["", new Map()]]);
  for (const { words, summary } of catalog) {
    const [first, second] = words;
    if (second !== undefined) next.set(first, (next.get(first) ?? new Map()).set(second, summary));
    next.get("")?.set(first, second === undefined ? summary : [...(next.get(first)?.keys() ?? [])].join(", "));
  }
  return next;
}
