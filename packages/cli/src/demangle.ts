import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as bindings from "gecko-profiler-demangle/index_bg.js";
import wasmPath from "gecko-profiler-demangle/index_bg.wasm";

// Profiles name a local function `file:name` or `file;name`.
const MANGLED = /^(.*[:;])?(_{1,2}[ZR][^:;]+)$/s;
// What -funique-internal-linkage-names adds to a static function.
const PATH_HASH = /\.__uniq\.\d+/;

let running = false;

/** A C++ or Rust name as its source spells it. Other names, and a local function's file, stay as they are. */
export function demangle(symbol: string): string {
  const name = symbol.replace(PATH_HASH, "");
  const [, file = "", mangled] = MANGLED.exec(name) ?? [];
  if (mangled === undefined) return name;
  if (!running) start();
  try {
    return file + bindings.demangle_any(mangled);
  } catch {
    // The wasm traps on a name that nests too deeply.
    return name;
  }
}

// The package's own entry point imports wasm as a module, which Node 20 cannot.
function start(): void {
  const compiled = new WebAssembly.Module(readFileSync(join(import.meta.dirname, wasmPath)));
  const { exports } = new WebAssembly.Instance(compiled, { "./index_bg.js": bindings });
  bindings.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
  running = true;
}
