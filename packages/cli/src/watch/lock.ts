import { openSync, readFileSync, rmSync, writeSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { blameFile, CommandError, unlessGone } from "../failure.js";
import { CAN_SEE_OPEN_FILES, openedBy } from "./open-files.js";

// A process that was just killed takes a moment to let go of its files.
const ATTEMPTS = 20;
const RETRY_MILLISECONDS = 100;

/**
 * Holds a lock file until the process ends. A lock whose process is gone is taken over. `path` is a real path, and
 * `activity` says what its holder does.
 */
export async function holdLock(path: string, activity: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      writeSync(openSync(path, "wx"), `${process.pid}`);
      process.once("exit", () => release(path));
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw blameFile(path, error);
    }
    const pid = unlessGone(() => readFileSync(path, "utf8"));
    if (pid === undefined) continue;
    // An empty lock is one whose owner has yet to sign it, or was killed before it could.
    if (pid === "" ? attempt > 2 : !holds(pid, path)) rmSync(path, { force: true });
    else if (attempt < ATTEMPTS) await setTimeout(RETRY_MILLISECONDS);
    else {
      throw new CommandError(`process ${pid} is already ${activity}`, {
        remedy: `If it is not, remove ${path}.`,
      });
    }
  }
}

// The lock may have gone with its folder, and another process may have made a new one since.
function release(path: string): void {
  if (unlessGone(() => readFileSync(path, "utf8")) === `${process.pid}`) rmSync(path, { force: true });
}

function holds(pid: string, path: string): boolean {
  if (CAN_SEE_OPEN_FILES) return openedBy(pid).includes(path);
  try {
    return +pid !== process.pid && process.kill(+pid, 0);
  } catch {
    return false;
  }
}
