import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";

/** Only Linux tells which files other processes have open. */
export function canSeeOpenFiles(): boolean {
  return existsSync("/proc/self/fd");
}

/** The real paths of the files under `folder` that another process has open or, as in continuous mode, mapped. */
export function filesInUse(folder: string): Set<string> {
  const others = canSeeOpenFiles()
    ? readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && +pid !== process.pid)
    : [];
  // A file is mapped before it is closed, so looking in this order cannot miss it.
  const paths = others.flatMap((pid) => [...openedBy(pid), ...mappedBy(pid, folder)]);
  return new Set(paths.filter((path) => path.startsWith(folder)));
}

export function openedBy(pid: string): string[] {
  const descriptors = ifStillThere(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
  return descriptors.flatMap((descriptor) => ifStillThere(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`)) ?? []);
}

function mappedBy(pid: string, folder: string): string[] {
  const maps = ifStillThere(() => readFileSync(`/proc/${pid}/maps`, "utf8")) ?? "";
  return maps.includes(folder) ? maps.split("\n").map((line) => line.slice(line.indexOf("/"))) : [];
}

// Processes end while they are looked at, and those of other users cannot be looked at.
export function ifStillThere<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
