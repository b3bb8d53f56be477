import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

// Every kernel gets the allocator's exports, which the loader calls.
const ALLOCATOR = resolve(import.meta.dirname, "../../../packages/primitives/kernel/heap.ts");
// Room for a kernel's constant tables. The compiler fails if they need more.
const INITIAL_PAGES = 2;
const FLAGS = `-O3 --runtime stub --enable simd --importMemory --noExportMemory --initialMemory ${INITIAL_PAGES}
  --uncheckedBehavior always --use abort= --bindings raw --outFile kernel.wasm`.split(/\s+/);
// Chromium compiles no more than this on a page's main thread, unless it is asked asynchronously.
const MAX_BYTES = 8 * 2 ** 20;
// An unmanaged class is passed as its address.
const CLASS_TYPE = /__(Record|Internref)\d+(<\w+>)?/g;

/** Gives the module, a TypeScript signature for each of its functions, and the files that were read. */
export async function compile(packageFolder, entry, debug) {
  const { default: asc } = await import("assemblyscript/asc");
  const outputs = new Map();
  const sources = new Set();
  const { error, stderr } = await asc.main(
    [entry, "--baseDir", packageFolder, ...FLAGS, ...(debug ? ["--debug"] : ["--noAssert"])],
    {
      readFile(name, baseDir) {
        const path = resolve(baseDir, name);
        if (!path.endsWith(".ts") || !existsSync(path)) return null;
        sources.add(path);
        const text = readFileSync(path, "utf8");
        return name === entry ? `${text}\nexport * from "${allocatorFrom(packageFolder)}";` : text;
      },
      writeFile: (name, contents) => outputs.set(name, contents),
    },
  );
  const complaints = stderr.toString();
  if (error || complaints) throw new Error(`${resolve(packageFolder, entry)} does not compile cleanly\n${complaints}`);
  const binary = outputs.get("kernel.wasm");
  if (binary.length > MAX_BYTES) throw new Error(`${entry} is too large for a browser to compile synchronously`);
  const declarations = [...outputs.get("kernel.d.ts").matchAll(/export function (\w+\(.*;)$/gm)].map(
    ([, text]) => `  ${text.replace(CLASS_TYPE, "number")}`,
  );
  return { binary, declarations, initialPages: INITIAL_PAGES, sources: [...sources].sort() };
}

function allocatorFrom(packageFolder) {
  return resolve(packageFolder, "kernel/heap.ts") === ALLOCATOR ? "./heap" : "@profkit/primitives/kernel/heap";
}
