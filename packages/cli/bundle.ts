// Bundles the CLI into dist/, one chunk a command, so that a run loads only what it uses.
import { readdirSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const workers = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".worker.ts"));

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["profkit.ts", ...workers].map((path) => ({ in: `src/${path}`, out: basename(path, ".ts") })),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  loader: { ".wasm": "file" },
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: 'import{createRequire as bundleRequire}from"node:module";const require=bundleRequire(import.meta.url);',
  },
  logLevel: "warning",
});
