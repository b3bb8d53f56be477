import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { type Ending, type RunOptions, runInThread } from "./thread.js";

// Node reads the extra certificates at every start, which would double the time of most processes.
delete process.env.NODE_EXTRA_CA_CERTS;

const PACKAGES = new URL("../../../../packages/", import.meta.url);
const TIMEOUT_MILLISECONDS = 110_000;

/** The built CLI, which `pnpm build` makes. */
export const PROFKIT = fileURLToPath(new URL("cli/dist/profkit.js", PACKAGES));

export interface AttemptOptions extends RunOptions {
  /** For what a thread lacks: a pid, signals, real descriptors and Node's flags. It is the default for a watch. */
  readonly ownProcess?: boolean;
}

export interface Result {
  readonly status: number | null;
  readonly stdout: string;
  readonly bytes: Buffer;
  readonly stderr: string;
}

/** The path of a file in a package's test/fixtures. */
export function fixture(packageName: string, path = ""): string {
  return fileURLToPath(new URL(`${packageName}/test/fixtures/${path}`, PACKAGES));
}

/** Runs the CLI. A crash fails the test, whatever the test expects. */
export function attempt(args: readonly string[], options: AttemptOptions = {}): Result {
  const { ownProcess = args.includes("--watch") || Boolean(process.env.PROFKIT_TEST_PROCESSES) } = options;
  const ending: Ending = ownProcess
    ? spawnSync(process.execPath, [PROFKIT, ...args], { maxBuffer: 2 ** 30, timeout: TIMEOUT_MILLISECONDS, ...options })
    : runInThread(PROFKIT, args, options, TIMEOUT_MILLISECONDS);
  const stderr = ending.stderr.toString();
  expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+\)?$|^error: unexpected:/m);
  return { status: ending.status, stdout: ending.stdout.toString(), bytes: ending.stdout, stderr };
}

/** Runs the CLI and expects it to succeed. */
export function profkit(args: readonly string[], options: AttemptOptions = {}): Result {
  const result = attempt(args, options);
  expect(result.status, result.stderr).toBe(0);
  return result;
}
