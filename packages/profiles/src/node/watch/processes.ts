import { readdirSync, readFileSync } from "node:fs";
import { canSeeOpenFiles, ifStillThere } from "../open-files.js";

export function isRunning(pid: string): boolean {
  // In a container, nothing may ever collect a dead process, and it would still take a signal.
  if (canSeeOpenFiles()) return /\) [^ZX]/.test(ifStillThere(() => readFileSync(`/proc/${pid}/stat`, "latin1")) ?? "");
  return ifStillThere(() => process.kill(Number(pid), 0)) === true;
}

/** The pids of the processes that started with `NAME=VALUE` in their environment. Only Linux tells. */
export function processesWith(variable: string): string[] {
  const pids = canSeeOpenFiles() ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  return pids.filter((pid) => ifStillThere(() => readFileSync(`/proc/${pid}/environ`))?.includes(`${variable}\0`));
}

/** `ctest (pid 12)`. */
export function describeProcess(pid: string): string {
  const name = ifStillThere(() => readFileSync(`/proc/${pid}/comm`, "utf8").trim());
  return name ? `${name} (pid ${pid})` : `pid ${pid}`;
}
