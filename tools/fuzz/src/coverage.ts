import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type OnLoadArgs, type OnLoadResult, type PluginBuild, transformSync } from "esbuild";
import { createInstrumenter } from "istanbul-lib-instrument";

/** Istanbul's counters: for each file, one a statement and a list for each branch. */
type Counters = Record<string, { s: Record<number, number>; b: Record<number, number[]> }>;

const FUZZER = dirname(dirname(fileURLToPath(import.meta.url)));
const REQUIRE_FOR_COMMONJS = 'const require = (await import("node:module")).createRequire(import.meta.url);';

function loadWithCounters({ path }: OnLoadArgs): OnLoadResult {
  const define = { "import.meta.url": JSON.stringify(pathToFileURL(path).href) };
  const { code } = transformSync(readFileSync(path, "utf8"), { loader: "ts", target: "node20", define });
  if (path.startsWith(FUZZER)) return { contents: code };
  return { contents: createInstrumenter({ esModules: true, compact: false }).instrumentSync(code, path) };
}

function addLoaders(bundler: PluginBuild): void {
  bundler.onLoad({ filter: /\.ts$/ }, loadWithCounters);
  // The x86 decoder reads its wasm from beside its script.
  bundler.onLoad({ filter: /iced_x86\.js$/ }, ({ path }) => ({
    contents: `const __dirname = ${JSON.stringify(dirname(path))};${readFileSync(path, "utf8")}`,
  }));
}

/** Bundles a target so that the libraries' statements and branches count how often they run. */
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

/** Remembers what the inputs so far have made a loaded bundle do. */
export class Coverage {
  private readonly groups: [counters: Record<number, number>, length: number][] = [];
  /** For each counter, a bit for each power of two that it has reached, so that a longer loop is news too. */
  private readonly magnitudes: Uint32Array;

  constructor() {
    for (const { s, b } of Object.values((globalThis as { __coverage__?: Counters }).__coverage__ ?? {})) {
      for (const counters of [s, ...Object.values(b)]) this.groups.push([counters, Object.keys(counters).length]);
    }
    this.magnitudes = new Uint32Array(this.groups.reduce((sum, [, length]) => sum + length, 0));
  }

  /** How many statements and branches have run. */
  get reached(): number {
    return this.magnitudes.filter((bits) => bits !== 0).length;
  }

  /** Clears the counters, and says whether they showed anything new. */
  collect(): boolean {
    let isNew = false;
    let first = 0;
    for (const [counters, length] of this.groups) {
      for (let index = 0; index < length; index++) {
        if (counters[index] === 0) continue;
        const bit = 1 << Math.clz32(counters[index]);
        isNew ||= (this.magnitudes[first + index] & bit) === 0;
        this.magnitudes[first + index] |= bit;
        counters[index] = 0;
      }
      first += length;
    }
    return isNew;
  }
}
