import { join } from "node:path";
import { Script } from "node:vm";

/** A bundle of main.ts. */
export interface Program {
  main(commandLine: readonly string[]): Promise<void>;
  /** What belongs in its cache file, for the code that has run so far. */
  compiledCode(): Uint8Array;
}

/** Loading takes time by the megabyte, so the jobs that are often short have bundles of their own. `main` has all. */
export const SMALL_BUNDLES: Readonly<Record<string, readonly string[]>> = {
  merge: ["merge"],
  "merge-with-binary": ["merge"],
  show: ["show"],
  check: ["check"],
  cov: ["cov"],
  sample: ["sample"],
};

/** Only the bundle for these flags has compiled code for reading binaries. Either bundle can do any merge. */
const BINARY_FLAG = /^--?(binary-file|profiled-binary|debug-)/;

/** The libraries that the small bundles load only if they come to need one. */
export const EXTRAS_BUNDLE = "extras";

/** The programs whose own command lines profkit takes when it is started under their names. */
const STAND_INS = [
  { name: /(^|[\\/])(profkit|llvm)-cov\b[^\\/]*$/, words: ["cov"] },
  { name: /(^|[\\/])(profkit|llvm)-profgen\b[^\\/]*$/, words: ["sample", "generate"] },
];

type Read = (path: string) => Buffer;
type Extras = Readonly<Record<string, () => unknown>>;

/** Runs the command line of a process that was started as `program`. */
export function start(program: string, folder: string, read: Read, require: NodeJS.Require): Promise<void> {
  const words = [...(STAND_INS.find(({ name }) => name.test(program))?.words ?? []), ...process.argv.slice(2)];
  return loadProgram(folder, bundleFor(words), read, require).main(words);
}

function bundleFor(words: readonly string[]): string {
  if (process.env.PROFKIT_DEBUG) return "main";
  if (words[0] === "merge" && words.some((word) => BINARY_FLAG.test(word))) return "merge-with-binary";
  return Object.keys(SMALL_BUNDLES).find((name) => SMALL_BUNDLES[name].includes(words[0])) ?? "main";
}

/**
 * Loads a bundle as `require` would, but with the code that the build compiled, which halves the time to start.
 * V8 takes that code only from its own version, and otherwise compiles the source.
 */
export function loadProgram(folder: string, bundle: string, read: Read, require: NodeJS.Require): Program {
  const { exports, compiledCode } = loadBundle<Pick<Program, "main">>(folder, bundle, read, require);
  return { main: exports.main, compiledCode };
}

function loadBundle<Exports>(
  folder: string,
  bundle: string,
  read: Read,
  require: NodeJS.Require,
): { exports: Exports } & Pick<Program, "compiledCode"> {
  const filename = join(folder, `${bundle}.js`);
  const source = read(filename);
  // V8 compares only the source's length, so the cache begins with the source that it was made from.
  const cache = read(join(folder, `${bundle}.v8-cache`));
  const cachedData = cache.subarray(0, source.length).equals(source) ? cache.subarray(source.length) : undefined;
  // The build escapes all that is not ASCII.
  const script = new Script(source.toString("latin1"), { filename, cachedData });
  const module = { exports: {} as Exports };
  let extras: Extras | undefined;
  script.runInThisContext()(module, require, folder, (name: string): unknown => {
    extras ??= loadBundle<Extras>(folder, EXTRAS_BUNDLE, read, require).exports;
    return extras[name]();
  });
  return { exports: module.exports, compiledCode: () => Buffer.concat([source, script.createCachedData()]) };
}
