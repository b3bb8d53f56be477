// Builds dist/: a launcher, the program as one script, and that script's compiled code.
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, parse, resolve, sep } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { loadProgram } from "./src/program.js";

const TRAINING_INPUT = "../../examples/clang-22.profraw";

const OTHER_BINS = ["profkit-cov", "profkit-profgen"];

function workersIn(folder: string, suffix: string): string[] {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return paths.filter((path) => path.endsWith(suffix)).map((path) => join(folder, path));
}
// Each worker of each package is a script of its own, which `new Worker` finds beside the bundle.
const workers = readdirSync("..").flatMap((name) =>
  workersIn(join("..", name, "src"), ".worker.ts").map((path) =>
    name === "cli" ? path : path.replace(`${sep}src${sep}`, `${sep}dist${sep}`).replace(/ts$/, "js"),
  ),
);

const leanStart: Plugin = {
  name: "lean-start",
  setup({ onResolve, onLoad }): void {
    // The x86 decoder is as large as all the rest, so it is a script of its own. It reads its wasm from beside it.
    onResolve({ filter: /^@profkit\/sample-profile\/node$/ }, ({ kind }) =>
      kind === "entry-point" ? undefined : { path: "./x86.js", external: true },
    );
    onLoad({ filter: /iced_x86\.js$/ }, ({ path }) => {
      copyFileSync(join(dirname(path), "iced_x86_bg.wasm"), "dist/iced_x86_bg.wasm");
      return undefined;
    });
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
await Promise.all([
  ...["profkit", ...OTHER_BINS].map((name) => {
    const define = { ...common.define, BIN_NAME: OTHER_BINS.includes(name) ? `"${name}"` : "undefined" };
    return build({ ...common, define, entryPoints: { [name]: "src/profkit.ts" } });
  }),
  build({
    ...common,
    entryPoints: ["src/main.ts"],
    banner: { js: "(function (module, require, __dirname) {" },
    footer: { js: "})" },
  }),
  build({
    ...common,
    entryPoints: [
      ...workers.map((path) => ({ in: path, out: parse(path).name })),
      { in: "@profkit/sample-profile/node", out: "x86" },
    ],
  }),
]);

// V8 compiles a function when it is first called, so a merge is run before the code is saved.
const program = loadProgram(resolve("dist"), createRequire(resolve("dist/main.js")));
await program.main("profkit", ["merge", TRAINING_INPUT, "-o", "dist/training.profdata"]);
rmSync("dist/training.profdata");
program.saveCompiledCode();
