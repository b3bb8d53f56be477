// Turns each kernel/NAME.kernel.ts and kernel/NAME.embed.mjs of a package into src/kernels/NAME.wasm.ts, which git ignores.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compile } from "./compile.mjs";

const PACKAGES = join(import.meta.dirname, "../../../packages");
const MAKERS = { kernel: compiledModule, embed: embeddedModule };
const debug = Boolean(process.env.PROFKIT_KERNEL_DEBUG);

export async function buildAllKernels() {
  for (const name of readdirSync(PACKAGES)) await buildKernels(join(PACKAGES, name));
}

export async function buildKernels(packageFolder) {
  const folder = join(packageFolder, "kernel");
  for (const entry of existsSync(folder) ? readdirSync(folder) : []) {
    const [name, kind] = entry.split(".");
    const output = join(packageFolder, "src/kernels", `${name}.wasm.ts`);
    if (!Object.hasOwn(MAKERS, kind) || isCurrent(output, packageFolder)) continue;
    const { lines, sources } = await MAKERS[kind](packageFolder, `kernel/${entry}`);
    const paths = sources.map((path) => relative(packageFolder, path));
    const stamp = `// Built from ${JSON.stringify({ paths, digest: digestOf(packageFolder, paths) })}`;
    mkdirSync(dirname(output), { recursive: true });
    // Another package's tests may be reading it.
    writeFileSync(`${output}.${process.pid}`, `${[stamp, ...lines].join("\n")}\n`);
    renameSync(`${output}.${process.pid}`, output);
  }
}

async function compiledModule(packageFolder, entry) {
  const { binary, declarations, initialPages, sources } = await compile(packageFolder, entry, debug);
  const lines = [
    'import { defineKernel, type KernelFactory } from "@profkit/primitives/kernel";',
    `export interface Exports {\n${declarations.join("\n")}\n}`,
    "export const createKernel: KernelFactory<Exports> = /* @__PURE__ */ defineKernel(",
    `  "${Buffer.from(binary).toString("base64")}",\n  ${initialPages},\n);`,
  ];
  return { lines, sources };
}

/** A module that another project compiled. Its entry exports it, with the licence's notice. */
async function embeddedModule(packageFolder, entry) {
  const { base64, notice } = await import(pathToFileURL(join(packageFolder, entry)));
  const lines = [notice.replace("/**", "/*!"), `export const BASE64: string = "${base64}";`];
  return { lines, sources: [join(packageFolder, entry), join(packageFolder, "package.json")] };
}

function isCurrent(output, packageFolder) {
  if (!existsSync(output)) return false;
  const { paths, digest } = JSON.parse(/\{.*/.exec(readFileSync(output, "utf8"))[0]);
  return paths.every((path) => existsSync(resolve(packageFolder, path))) && digest === digestOf(packageFolder, paths);
}

function digestOf(packageFolder, paths) {
  const hash = createHash("sha256").update(`${debug}`);
  for (const name of ["build.mjs", "compile.mjs", "../package.json"]) {
    hash.update(readFileSync(join(import.meta.dirname, name)));
  }
  for (const path of paths) hash.update(readFileSync(resolve(packageFolder, path)));
  return hash.digest("hex");
}
