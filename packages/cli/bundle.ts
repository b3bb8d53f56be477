// Builds dist/: the launchers, the program as a few bundles, and each bundle's compiled code.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, parse, resolve } from "node:path";
import v8 from "node:v8";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { extrasEntry, leanStart, onlyCommands, withoutExtras } from "./bundle-plugins.js";
import { EXTRAS_BUNDLE, loadProgram, SMALL_BUNDLES } from "./src/program.js";

const COVERAGE = "../../examples/coverage/tides";
const LITE = "../instrprof-correlate/test/fixtures/llvm22-debug-info";
const HEAP = "../memprof-format/test/fixtures/llvm22/app";
const SAMPLED = "../sample-profile/test/fixtures/relay";
const PGO = "../instrprof-format/test/fixtures/llvm22-ir";
const RUNS = "dist/training-runs";
const LIST = "dist/training.list";
const MERGED = "dist/training.profdata";
/**
 * V8 compiles a function when it is first called, so each bundle runs these before its code is saved. What becomes hot
 * here, as in the list's many files, later skips the interpreter. `merge` comes first, and leaves `MERGED` for the rest.
 */
const TRAINING: Readonly<Record<string, readonly string[]>> = {
  merge: [`merge -f ${LIST} -o ${MERGED}`, `merge ${COVERAGE}.profraw -o ${MERGED}`],
  "merge-with-binary": [
    `merge --debug-info=${LITE}/prog ${LITE}/lite.proflite -o dist/training.out`,
    `merge --profiled-binary=${HEAP} ${HEAP}.memprofraw --memprof-version=4 -o dist/training.out`,
  ],
  show: [`show ${MERGED} --all-functions -o dist/training.txt`],
  check: [`check ${MERGED} --binary ${COVERAGE}.profraw`],
  cov: [
    `cov export ${COVERAGE}.o --instr-profile ${COVERAGE}.profraw --format=lcov -o dist/training.txt`,
    `cov report ${COVERAGE}.o --instr-profile ${MERGED} -o dist/training.txt`,
  ],
  sample: ["", "-probes"].flatMap((kind) =>
    ["", " --ignore-stack-samples"].map(
      (flag) =>
        `sample generate --binary=${SAMPLED}${kind} --perfscript=${SAMPLED}${kind}.perfscript -o dist/training.prof --quiet${flag}`,
    ),
  ),
  main: [`overlap ${MERGED} ${COVERAGE}.profraw -o dist/training.txt`],
};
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
const BUNDLES = [...Object.keys(SMALL_BUNDLES), "main"];

const extras = new Map<string, string>();

function buildProgram(name: string): Promise<Metafile> {
  const isSmall = name in SMALL_BUNDLES;
  return buildBundle(name, {
    entryPoints: { [name]: "src/main.ts" },
    plugins: [leanStart, ...(isSmall ? [onlyCommands(SMALL_BUNDLES[name]), withoutExtras(extras)] : [])],
    // Short names load faster. The whole program keeps its own, for `PROFKIT_DEBUG`.
    minifyIdentifiers: isSmall,
  });
}

async function buildBundle(name: string, options: BuildOptions): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    ...common,
    ...options,
    banner: { js: "(function (module, require, __dirname, loadExtra) {" },
    footer: { js: "})" },
    metafile: true,
    write: false,
  });
  // esbuild leaves regular expressions and comments as they are.
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const source = outputFiles[0].text.replace(/[\x80-\uffff]/g, escaped);
  // The compiled code follows a copy of it, and V8 would copy code that is not aligned.
  writeFileSync(`dist/${name}.js`, source + "\n".repeat(-source.length & 7));
  return metafile;
}

async function saveCompiledCode(name: string): Promise<void> {
  writeFileSync(`dist/${name}.v8-cache`, "");
  const program = loadProgram(resolve("dist"), name, readFileSync, createRequire(resolve("dist/main.js")));
  for (const commandLine of TRAINING[name] ?? []) await program.main(commandLine.split(" "));
  writeFileSync(`dist/${name}.v8-cache`, program.compiledCode());
}

const [metafiles] = await Promise.all([
  Promise.all(BUNDLES.map(buildProgram)),
  ...["profkit", ...STAND_IN_BINS].map((name) => {
    const define = { ...common.define, BIN_NAME: STAND_IN_BINS.includes(name) ? `"${name}"` : "undefined" };
    return build({ ...common, define, entryPoints: { [name]: "src/profkit.ts" } });
  }),
  build({
    ...common,
    entryPoints: [{ in: "src/executable.ts", out: "executable" }, ...readdirSync("..").flatMap(workersOf)],
  }),
]);
await buildBundle(EXTRAS_BUNDLE, {
  stdin: { contents: extrasEntry(extras), resolveDir: "." },
  minifyIdentifiers: true,
});
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices(metafiles[BUNDLES.indexOf("main")]));
mkdirSync(RUNS);
for (const name of ["a", "b"]) copyFileSync(`${PGO}/${name}.profraw`, join(RUNS, name));
writeFileSync(LIST, `${RUNS}\n${`${join(RUNS, "a")}\n`.repeat(80)}`);
// V8 takes saved code only under the flags that it was saved with, and a command may set some.
v8.setFlagsFromString = (): void => {};
for (const name of [EXTRAS_BUNDLE, ...BUNDLES]) await saveCompiledCode(name);
for (const name of readdirSync("dist"))
  if (name.startsWith("training")) rmSync(join("dist", name), { recursive: true });
