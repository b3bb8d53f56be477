import { takeLock } from "@profkit/profiles/files";
import { CommandError } from "../failure.js";

// A process that was just killed takes a moment to let go of its files.
const ATTEMPTS = 20;

/** Holds a lock file until the process ends. `path` is a real path, and `activity` says what its holder does. */
export async function holdLock(path: string, activity: string): Promise<void> {
  const release = await takeLock(path, (pid, attempt) => {
    if (attempt < ATTEMPTS) return;
    throw new CommandError(`process ${pid} is already ${activity}`, { remedy: `If it is not, remove ${path}.` });
  });
  process.once("exit", release);
}
