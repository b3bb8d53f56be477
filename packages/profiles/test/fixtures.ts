import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The path of a file in a format package's fixtures. */
export const pathOf = (packageName, path) =>
  fileURLToPath(new URL(`../../${packageName}/test/fixtures/${path}`, import.meta.url));

const reader = (packageName, folder) => (name) => new Uint8Array(readFileSync(pathOf(packageName, folder + name)));

export const counters = reader("instrprof-format", "llvm22-ir/");
export const correlated = reader("instrprof-correlate", "llvm22-debug-info/");
export const heap = reader("memprof-format", "llvm22/");
export const samples = reader("sample-profile", "");
export const text = (string) => new TextEncoder().encode(string);
