import { openSync, readFileSync, rmSync, writeSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { blameFile, CommandError } from "../failure.js";
import { CAN_SEE_OPEN_FILES, openedBy } from "./open-files.js";

// A process that was just killed takes a moment to let go of its files.
const ATTEMPTS = 20;
const RETRY_MILLISECONDS = 100;

/** Holds a lock file until the process ends. A lock whose process is gone is taken over. `path` is a real path. */
export async function holdLock(path: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      writeSync(openSync(path, "wx"), `${process.pid}`);
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw blameFile(path, error);
    }
    const pid = readFileSync(path, "utf8");
    // An empty lock is one whose owner has yet to sign it, or was killed before it could.
    if (pid === "" ? attempt > 2 : !holds(pid, path)) rmSync(path, { force: true });
    else if (attempt < ATTEMPTS) await setTimeout(RETRY_MILLISECONDS);
    else {
      throw new CommandError(`process ${pid} is already watching this folder`, {
        remedy: `If it is not, remove ${path}.`,
      });
    }
  }
}

function holds(pid: string, path: string): boolean {
  if (CAN_SEE_OPEN_FILES) return openedBy(pid).includes(path);
  try {
    return +pid !== process.pid && process.kill(+pid, 0);
  } catch {
    return false;
  }
}
