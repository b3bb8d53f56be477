import { execFileSync } from "node:child_process";

// A process of its own keeps the compiler out of Vitest's module loader.
export function setup() {
  execFileSync(process.execPath, [`${import.meta.dirname}/main.mjs`, "--all"], { stdio: "inherit" });
}
