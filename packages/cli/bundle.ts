// Builds dist/: a launcher, the program as one script, and that script's compiled code.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, parse, resolve } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { loadProgram } from "./src/program.js";

const TRAINING_INPUT = "../../examples/runs/clang-22.profraw";
const STAND_IN_BINS = ["profkit-cov", "profkit-profgen"];

/** Each worker of each package is a script of its own, which `new Worker` finds beside the bundle. */
function workersOf(name: string): { in: string; out: string }[] {
  const sources = readdirSync(join("..", name, "src"), { recursive: true, encoding: "utf8" });
  return sources
    .filter((path) => path.endsWith(".worker.ts"))
    .map((path) => ({
      in: name === "cli" ? join("src", path) : join("..", name, "dist", path.replace(/ts$/, "js")),
      out: parse(path).name,
    }));
}

/** The licences of the other projects whose code is in a bundle. */
function notices({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const files = [...new Set(folders)].flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (/^licen[sc]e/i.test(name) ? [join(folder, name)] : [])),
  );
  return files.map((path) => `${basename(dirname(path))}\n\n${readFileSync(path, "utf8")}`).join("\n\n");
}

const leanStart: Plugin = {
  name: "lean-start",
  setup({ onResolve, onLoad }): void {
    // Commander loads this slow module for subcommands that are programs of their own, of which there are none.
    onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      importer.includes("commander") ? { path, namespace: "unused" } : undefined,
    );
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
const common: BuildOptions = {
  outdir: "dist",
  bundle: true,
  // Node's loader of ES modules alone takes longer than a small merge.
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.dirname": "__dirname" },
  platform: "node",
  target: "node20",
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  plugins: [leanStart],
  loader: { ".wasm": "file" },
  logLevel: "warning",
};
const [{ metafile }] = await Promise.all([
  build({
    ...common,
    entryPoints: ["src/main.ts"],
    banner: { js: "(function (module, require, __dirname) {" },
    footer: { js: "})" },
    metafile: true,
  }),
  ...["profkit", ...STAND_IN_BINS].map((name) => {
    const define = { ...common.define, BIN_NAME: STAND_IN_BINS.includes(name) ? `"${name}"` : "undefined" };
    return build({ ...common, define, entryPoints: { [name]: "src/profkit.ts" } });
  }),
  build({
    ...common,
    entryPoints: [{ in: "src/executable.ts", out: "executable" }, ...readdirSync("..").flatMap(workersOf)],
  }),
]);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices(metafile));

// V8 compiles a function when it is first called, so a merge is run before the code is saved.
writeFileSync("dist/main.v8-cache", "");
const program = loadProgram(resolve("dist"), readFileSync, createRequire(resolve("dist/main.js")));
await program.main("profkit", ["merge", TRAINING_INPUT, "-o", "dist/training.profdata"]);
rmSync("dist/training.profdata");
writeFileSync("dist/main.v8-cache", program.compiledCode());
