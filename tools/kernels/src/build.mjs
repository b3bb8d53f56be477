// Compiles each kernel/NAME.kernel.ts of a package into src/kernels/NAME.wasm.ts, which git ignores.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { compile } from "./compile.mjs";

const PACKAGES = join(import.meta.dirname, "../../../packages");
const ENTRY_SUFFIX = ".kernel.ts";
const debug = Boolean(process.env.PROFKIT_KERNEL_DEBUG);

export async function buildAllKernels() {
  for (const name of readdirSync(PACKAGES)) await buildKernels(join(PACKAGES, name));
}

export async function buildKernels(packageFolder) {
  const folder = join(packageFolder, "kernel");
  const entries = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(ENTRY_SUFFIX)) : [];
  for (const entry of entries) {
    const output = join(packageFolder, "src/kernels", entry.replace(ENTRY_SUFFIX, ".wasm.ts"));
    if (isCurrent(output, packageFolder)) continue;
    const { binary, declarations, initialPages, sources } = await compile(packageFolder, `kernel/${entry}`, debug);
    const paths = sources.map((path) => relative(packageFolder, path));
    const text = [
      `// Built from ${JSON.stringify({ paths, digest: digestOf(packageFolder, paths) })}`,
      'import { defineKernel, type KernelFactory } from "@profkit/primitives/kernel";',
      `export interface Exports {\n${declarations.join("\n")}\n}`,
      "export const createKernel: KernelFactory<Exports> = /* @__PURE__ */ defineKernel(",
      `  "${Buffer.from(binary).toString("base64")}",\n  ${initialPages},\n);\n`,
    ];
    mkdirSync(join(output, ".."), { recursive: true });
    // Another package's tests may be reading it.
    writeFileSync(`${output}.${process.pid}`, text.join("\n"));
    renameSync(`${output}.${process.pid}`, output);
  }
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
