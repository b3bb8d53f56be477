import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** The bundle of main.ts. */
export interface Program {
  main(program: string, commandLine: readonly string[]): Promise<void>;
  saveCompiledCode(): void;
}

/**
 * Loads the bundle as `require` would, but with the code that the build compiled, which halves the time to start.
 * V8 takes that code only from its own version, and otherwise compiles the source.
 */
export function loadProgram(folder: string, require: NodeJS.Require): Program {
  const [filename, cachePath] = [join(folder, "main.js"), join(folder, "main.v8-cache")];
  const source = readFileSync(filename);
  // V8 compares only the source's length, so the cache begins with the source that it was made from.
  const cache = existsSync(cachePath) ? readFileSync(cachePath) : undefined;
  const cachedData = cache?.subarray(0, source.length).equals(source) ? cache.subarray(source.length) : undefined;
  const script = new Script(source.toString(), { filename, cachedData });
  const module = { exports: {} as Pick<Program, "main"> };
  script.runInThisContext()(module, require, folder);
  return {
    main: module.exports.main,
    saveCompiledCode: (): void => writeFileSync(cachePath, Buffer.concat([source, script.createCachedData()])),
  };
}
