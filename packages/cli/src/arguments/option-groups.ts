import type { Command, Option } from "commander";
import { UsageError } from "../failure.js";

/** Options that only some uses of a command take. */
export type OptionGroup = readonly Option[];

/** Runs `add`, lists the options that it adds under one heading of the help, and returns them. */
export function optionGroup(command: Command, heading: string, add: (command: Command) => unknown): OptionGroup {
  const before = command.options.length;
  add(command.optionsGroup(`${heading}:`));
  return command.options.slice(before);
}

/** Refuses the options of all but the allowed groups. */
export function refuseOthers(
  command: Command,
  all: readonly OptionGroup[],
  allowed: readonly OptionGroup[],
  what: string,
): void {
  const others = all.filter((group) => !allowed.includes(group));
  refuseGiven(command, others, `does not apply to ${what}`);
}

/** Refuses any of the groups' options that the command line has, so that none is silently ignored. */
export function refuseGiven(command: Command, groups: readonly OptionGroup[], reason: string): void {
  const given = groups.flat().find((option) => command.getOptionValueSource(option.attributeName()) === "cli");
  if (given) throw new UsageError(`${given.long} ${reason}`);
}
