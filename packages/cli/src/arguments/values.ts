import { LLVM_RELEASES } from "@profkit/llvm-support";
import { U64_MAX } from "@profkit/primitives";
import { InvalidArgumentError, Option } from "commander";

const POSIX_CLASSES = new Map(
  Object.entries({
    alnum: "0-9A-Za-z",
    alpha: "A-Za-z",
    blank: " \\t",
    cntrl: "\\x00-\\x1f\\x7f",
    digit: "0-9",
    graph: "!-~",
    lower: "a-z",
    print: " -~",
    punct: "!-/:-@\\[-`{-~",
    space: " \\t-\\r",
    upper: "A-Z",
    xdigit: "0-9A-Fa-f",
  }),
);

/** A parser for a whole number in a range. */
export function integer(least = 0, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text: string): number => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

/** A count of up to 64 bits. */
export function count64(text: string): bigint {
  if (/^\d+$/.test(text) && BigInt(text) <= U64_MAX) return BigInt(text);
  throw new InvalidArgumentError("It must be a whole number below 2^64.");
}

/** A number of 0 or more, with an optional fraction. */
export function decimal(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number such as 0.5.");
}

/** A number from 0 to 100, with or without its `%`. */
export function percent(text: string): number {
  const value = decimal(text.replace(/%$/, ""));
  if (value <= 100) return value;
  throw new InvalidArgumentError("It must be a percentage from 0 to 100.");
}

/** A regular expression. It may hold classes such as `[[:digit:]]`, as LLVM's do. */
export function pattern(text: string): RegExp {
  try {
    return new RegExp(text.replace(/\[:([a-z]+):\]/g, (whole, name) => POSIX_CLASSES.get(name) ?? whole));
  } catch (error) {
    throw new InvalidArgumentError(`${(error as Error).message}.`);
  }
}

/** A pattern of what to leave out. An empty one, as an unset variable gives, leaves out nothing. */
export function exclusionPattern(text: string): RegExp {
  return text === "" ? /(?!)/ : pattern(text);
}

/** Collects the values of an option that may be repeated. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** `--llvm N`. */
export function llvmOption(meaning: string): Option {
  const { oldest, newest } = LLVM_RELEASES;
  return new Option("--llvm <release>", `${meaning} (${oldest} to ${newest})`).argParser(integer(oldest, newest));
}

/** `--format`, whose first choice is the default. */
export function formatOption(...choices: string[]): Option {
  return new Option("--format <format>", "the output's form").choices(choices).default(choices[0]);
}

/** The closing part of a command's help. */
export function examples(...commandLines: string[]): string {
  return `\nExample${commandLines.length > 1 ? "s" : ""}:\n${commandLines.map((line) => `  ${line}`).join("\n")}`;
}
