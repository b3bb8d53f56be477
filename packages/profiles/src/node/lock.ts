import { closeSync, openSync, readFileSync, rmSync, writeSync } from "node:fs";
import { canSeeOpenFiles, openedBy } from "./open-files.js";
import { unlessGone } from "./system-errors.js";

const RETRY_MILLISECONDS = 100;

/** The locks that this process holds. */
const held = new Set<string>();

/**
 * Takes a lock file, and returns the function that releases it. A lock whose process is gone is taken over. `path` is a
 * real path. `onWait` is called before each pause, with the holder's process id, and can throw to give up.
 */
export async function takeLock(path: string, onWait: (pid: string, attempt: number) => void): Promise<() => void> {
  for (let attempt = 1, unsigned = 0; ; attempt++) {
    const descriptor = createUnlessThere(path);
    if (descriptor !== undefined) return sign(path, descriptor);
    const pid = ownerOf(path);
    if (pid === undefined) continue;
    // An empty lock is one whose owner has yet to sign it, or was killed before it could.
    unsigned = pid === "" ? unsigned + 1 : 0;
    if (pid === "" ? unsigned > 2 : !holds(pid, path)) {
      // Looking takes time, in which the owner can have released the lock and another process have taken it.
      if (ownerOf(path) === pid) rmSync(path, { force: true });
      continue;
    }
    if (pid !== "") onWait(pid, attempt);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

function createUnlessThere(path: string): number | undefined {
  try {
    return openSync(path, "wx");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return undefined;
    throw error;
  }
}

// The file stays open, which shows others that its owner lives.
function sign(path: string, descriptor: number): () => void {
  writeSync(descriptor, `${process.pid}`);
  held.add(path);
  return (): void => {
    // The lock may have gone with its folder, and another process may have made a new one since.
    if (ownerOf(path) === `${process.pid}`) rmSync(path, { force: true });
    held.delete(path);
    closeSync(descriptor);
  };
}

function ownerOf(path: string): string | undefined {
  return unlessGone(() => readFileSync(path, "utf8"));
}

function holds(pid: string, path: string): boolean {
  if (canSeeOpenFiles()) return openedBy(pid).includes(path);
  try {
    return +pid === process.pid ? held.has(path) : process.kill(+pid, 0);
  } catch {
    return false;
  }
}
