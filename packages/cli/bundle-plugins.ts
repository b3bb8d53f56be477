// What bundle.ts leaves out of a bundle, since loading takes time by the megabyte.
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";

/** These share nothing with the rest, and few runs need them. The source loads the first kind on demand itself. */
const EXTRAS_LOADED_LATE = /^(yauzl|tar\/parse|picomatch|cli-progress)$/;
const EXTRAS_IMPORTED_AT_START = /^(js-yaml|pako|\.\/kernels\/zstd\.wasm\.js)$/;

export const leanStart: Plugin = {
  name: "lean-start",
  setup({ onResolve, onLoad }): void {
    // Commander loads this slow module for subcommands that are programs of their own, of which there are none.
    onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      importer.includes("commander") ? { path, namespace: "unused" } : undefined,
    );
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

/** Leaves out the commands that a small bundle does not have. */
export function onlyCommands(firstWords: readonly string[]): Plugin {
  const kept = new RegExp(`[\\\\/]commands[\\\\/](${firstWords.join("|")})[.\\\\/]`);
  return {
    name: "only-commands",
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.command\.ts$/ }, ({ path }) => (kept.test(path) ? null : { contents: "" })),
  };
}

/** Takes the extras from `loadExtra`, on their first use. `found` gets the file of each. */
export function withoutExtras(found: Map<string, string>): Plugin {
  return {
    name: "without-extras",
    setup({ onResolve, onLoad, resolve }): void {
      for (const filter of [EXTRAS_LOADED_LATE, EXTRAS_IMPORTED_AT_START]) {
        onResolve({ filter }, async ({ path, kind, resolveDir, pluginData }) => {
          if (pluginData) return undefined;
          found.set(path, (await resolve(path, { kind, resolveDir, pluginData: true })).path);
          return { path, namespace: "extra", sideEffects: false };
        });
      }
      onLoad({ filter: /./, namespace: "extra" }, async ({ path }) => {
        const loaded = `loadExtra(${JSON.stringify(path)})`;
        if (EXTRAS_LOADED_LATE.test(path)) return { contents: `module.exports = ${loaded}` };
        const names = Object.keys(await import(pathToFileURL(found.get(path) as string).href));
        const getters = names.map((name) => `get ${name}() { return (extra ??= ${loaded}).${name} }`);
        return { contents: `let extra; module.exports = { ${getters} }` };
      });
    },
  };
}

/** The entry of the bundle that holds the extras. */
export function extrasEntry(found: ReadonlyMap<string, string>): string {
  const loaders = [...found]
    .sort()
    .map(([name, path]) => `${JSON.stringify(name)}: () => require(${JSON.stringify(path)})`);
  return `module.exports = { ${loaders} }`;
}
