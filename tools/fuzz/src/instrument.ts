import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type OnLoadArgs, type OnLoadResult, type PluginBuild, transformSync } from "esbuild";
import { createInstrumenter } from "istanbul-lib-instrument";
import { withKernelCounters } from "./kernel-coverage.js";

const FUZZER = dirname(dirname(fileURLToPath(import.meta.url)));
const REQUIRE_FOR_COMMONJS = 'const require = (await import("node:module")).createRequire(import.meta.url);';

function loadWithCounters({ path }: OnLoadArgs): OnLoadResult {
  const define = { "import.meta.url": JSON.stringify(pathToFileURL(path).href) };
  const { code } = transformSync(readFileSync(path, "utf8"), { loader: "ts", target: "node20", define });
  if (path.startsWith(FUZZER)) return { contents: code };
  return { contents: createInstrumenter({ esModules: true, compact: false }).instrumentSync(code, path) };
}

function addLoaders(bundler: PluginBuild): void {
  bundler.onLoad({ filter: /\.wasm\.ts$/ }, async ({ path }) => ({
    contents: await withKernelCounters(path),
    loader: "ts",
  }));
  bundler.onLoad({ filter: /\.ts$/ }, loadWithCounters);
  // The x86 decoder reads its wasm from beside its script.
  bundler.onLoad({ filter: /iced_x86\.js$/ }, ({ path }) => ({
    contents: `const __dirname = ${JSON.stringify(dirname(path))};${readFileSync(path, "utf8")}`,
  }));
}

/** Bundles a target so that the libraries' statements and branches, and their kernels' branches, count how often they run. */
export async function bundleWithCounters(target: string, outfile: string): Promise<void> {
  await build({
    entryPoints: [target],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    conditions: ["profkit-source"],
    banner: { js: REQUIRE_FOR_COMMONJS },
    plugins: [{ name: "counters", setup: addLoaders }],
  });
}
