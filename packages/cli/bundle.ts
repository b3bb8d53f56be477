// Bundles the CLI into dist/, one chunk a command, so that a run loads only what it uses.
import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { build, type Plugin } from "esbuild";

const workers = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".worker.ts"));

// iced-x86 reads its wasm from `__dirname`, so the file goes beside the chunks.
const icedWasm: Plugin = {
  name: "iced-wasm",
  setup({ onLoad }): void {
    onLoad({ filter: /iced_x86\.js$/ }, ({ path }) => {
      copyFileSync(join(dirname(path), "iced_x86_bg.wasm"), "dist/iced_x86_bg.wasm");
      return undefined;
    });
  },
};

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await build({
  entryPoints: ["profkit.ts", ...workers].map((path) => ({ in: `src/${path}`, out: basename(path, ".ts") })),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  plugins: [icedWasm],
  loader: { ".wasm": "file" },
  // Bundled CommonJS packages still use `require`, for Node's own modules, and `__dirname`.
  banner: {
    js: 'import{createRequire as bundleRequire}from"node:module";const require=bundleRequire(import.meta.url),__dirname=import.meta.dirname;',
  },
  logLevel: "warning",
});
