declare module "*.wasm" {
  /** The file's path, relative to the bundle. */
  const path: string;
  export default path;
}

declare module "gecko-profiler-demangle/index_bg.js" {
  export function demangle_any(name: string): string;
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
}
