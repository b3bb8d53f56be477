import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { CAPS, saveFinding } from "./findings.js";
import { bundleWithCounters } from "./instrument.js";
import { readJournal } from "./journal.js";

const SEARCH = fileURLToPath(new URL("search.ts", import.meta.url));

export interface FuzzOptions {
  readonly findingsFolder: string;
  readonly seconds: number;
  readonly hangSeconds?: number;
}

/** Fuzzes the target module in a process of its own and returns a line of totals. A hang or a death ends the run. */
export async function fuzz(target: string, options: FuzzOptions): Promise<string> {
  const { findingsFolder, seconds, hangSeconds = CAPS.hangSeconds } = options;
  const scratch = mkdtempSync(join(tmpdir(), "profkit-fuzz-"));
  const [bundle, journal] = [join(scratch, "target.mjs"), join(scratch, "journal")];
  const hang = new AbortController();
  const watchdog = setInterval(() => {
    if (existsSync(journal) && Date.now() - statSync(journal).mtimeMs > 1000 * hangSeconds) hang.abort();
  }, 250);
  try {
    await bundleWithCounters(target, bundle);
    const nodeFlags = ["--import=tsx", "--conditions=profkit-source", `--max-old-space-size=${CAPS.heapMiB}`];
    const args = [...nodeFlags, SEARCH, bundle, journal, findingsFolder, `${seconds}`];
    return (await promisify(execFile)(process.execPath, args, { signal: hang.signal })).stdout.trim();
  } catch (error) {
    if (!existsSync(journal)) throw error;
    const { stderr } = error as { stderr: string };
    const problem = hang.signal.aborted ? `hung for ${hangSeconds} s` : `died: ${/.*error.*/i.exec(stderr) ?? stderr}`;
    saveFinding(findingsFolder, { ...readJournal(journal), problem });
    return "stopped early";
  } finally {
    clearInterval(watchdog);
    rmSync(scratch, { recursive: true });
  }
}
