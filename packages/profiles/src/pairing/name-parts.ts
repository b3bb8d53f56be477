import { demangle } from "@profkit/binary/demangle";

/** A function's name in a profile, split into what stays across builds and what may change. */
export interface NameParts {
  /** For a local function of an instrumentation profile, its source file or Rust's codegen unit. */
  readonly file: string | undefined;
  /** What follows the file: `:`, or `;` in IR profiles from LLVM 18 on. */
  readonly separator: string;
  /** All that follows the separator. */
  readonly symbol: string;
}

/** Why one function has two names. */
export type NameChange = "crate-hash" | "source-path" | "unique-names" | "separator" | "link-suffix";

// A path may have a drive's colon, and an Objective-C method has colons of its own.
const LOCAL_NAME = /^(?:(.*)(;)|(.*?)(:)(?=[-+]\[)|(?![-+]\[)(.*[^:])(:)(?!:))(.+)$/s;
const RUST_SYMBOL = /^_{1,2}(?:R[A-Z]|ZN.*17h[0-9a-f]{16}E)/;
const UNIQUE_SUFFIX = /\.__uniq\.\d+/;
const MANGLED_STATIC = /^_ZL(\d+)(.+)/;
const SUFFIXES = /\.(?:__uniq|llvm)\.\d+/g;
const CHANGEABLE = /[:;]|\.(?:__uniq|llvm)\.\d|^_{1,2}R[A-Z]|17h[0-9a-f]{16}E/;

export function partsOf(name: string): NameParts {
  const match = LOCAL_NAME.exec(name);
  if (!match) return { file: undefined, separator: "", symbol: name };
  return { file: match[1] ?? match[3] ?? match[5], separator: match[2] ?? ":", symbol: match[7] };
}

/** Whether a name has any part that another build could change. */
export function isChangeable(name: string): boolean {
  return CHANGEABLE.test(name);
}

/** What all the names that a function can have share. The folders of its file are not in it. */
export function lastingName(name: string): string {
  const { file, symbol } = partsOf(name);
  const plain = symbol.replace(SUFFIXES, "");
  // Demangling leaves out the hashes. Whether a Rust function is local, and in which unit, changes at will.
  if (RUST_SYMBOL.test(plain)) return demangle(plain);
  return file === undefined ? plain : `${pathParts(file)[0]};${plain}`;
}

/**
 * With unique names, clang mangles the static functions of C too. For such a name, the {@link lastingName} that it has
 * without them, if it is of C.
 */
export function lastingNameInC(name: string): string | undefined {
  if (!UNIQUE_SUFFIX.test(name)) return undefined;
  const { file, symbol } = partsOf(name);
  const [, length, rest] = MANGLED_STATIC.exec(symbol) ?? [];
  return rest && lastingName((file === undefined ? "" : `${file};`) + rest.slice(0, Number(length)));
}

/** The folders of a local function's file, the innermost first. Empty for any other function. */
export function foldersOf(name: string): string[] {
  const { file, symbol } = partsOf(name);
  return file === undefined || RUST_SYMBOL.test(symbol) ? [] : pathParts(file).slice(1);
}

/** The chief difference between two names that have one {@link lastingName}. */
export function changeBetween(older: string, newer: string): NameChange {
  const [before, after] = [partsOf(older), partsOf(newer)];
  const [oldUnique, newUnique] = [before, after].map(({ symbol }) => UNIQUE_SUFFIX.exec(symbol)?.[0]);
  const [oldPlain, newPlain] = [before, after].map(({ symbol }) => symbol.replace(SUFFIXES, ""));
  if (RUST_SYMBOL.test(oldPlain) && (oldPlain !== newPlain || before.file !== after.file)) return "crate-hash";
  if (before.file !== after.file) return "source-path";
  if (oldUnique !== newUnique) return oldUnique && newUnique ? "source-path" : "unique-names";
  return before.symbol === after.symbol ? "separator" : "link-suffix";
}

/** A local function's name with another separator. Any other name stays. */
export function withSeparator(name: string, separator: ":" | ";"): string {
  const { file, symbol } = partsOf(name);
  return file === undefined ? name : file + separator + symbol;
}

function pathParts(path: string): string[] {
  return path
    .split(/[\\/]/)
    .filter((part) => part !== "" && part !== ".")
    .reverse();
}
