import { join } from "node:path";
import { Script } from "node:vm";

/** The bundle of main.ts. */
export interface Program {
  main(program: string, commandLine: readonly string[]): Promise<void>;
  /** What belongs in main.v8-cache, for the code that has run so far. */
  compiledCode(): Uint8Array;
}

/**
 * Loads the bundle as `require` would, but with the code that the build compiled, which halves the time to start.
 * V8 takes that code only from its own version, and otherwise compiles the source.
 */
export function loadProgram(folder: string, read: (path: string) => Buffer, require: NodeJS.Require): Program {
  const filename = join(folder, "main.js");
  const source = read(filename);
  // V8 compares only the source's length, so the cache begins with the source that it was made from.
  const cache = read(join(folder, "main.v8-cache"));
  const cachedData = cache.subarray(0, source.length).equals(source) ? cache.subarray(source.length) : undefined;
  const script = new Script(source.toString(), { filename, cachedData });
  const module = { exports: {} as Pick<Program, "main"> };
  script.runInThisContext()(module, require, folder);
  return { main: module.exports.main, compiledCode: () => Buffer.concat([source, script.createCachedData()]) };
}
