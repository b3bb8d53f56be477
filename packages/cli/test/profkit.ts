import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

// Node reads the extra certificates at every start, which would double the time of most tests.
delete process.env.NODE_EXTRA_CA_CERTS;

/** The built CLI, which `pnpm build` makes. */
export const PROFKIT = fileURLToPath(new URL("../dist/profkit.js", import.meta.url));

/** The path of a file in a package's test/fixtures. */
export function fixture(packageName, path = "") {
  return fileURLToPath(new URL(`../../${packageName}/test/fixtures/${path}`, import.meta.url));
}

/** Runs the CLI, with the options of `spawnSync`. A crash fails the test, whatever the test expects. */
export function attempt(args, options = {}) {
  const result = spawnSync(process.execPath, [PROFKIT, ...args], { maxBuffer: 2 ** 30, timeout: 110_000, ...options });
  const stderr = result.stderr.toString();
  expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+\)?$|^error: unexpected:/m);
  return { status: result.status, stdout: result.stdout.toString(), bytes: result.stdout, stderr };
}

/** Runs the CLI and expects it to succeed. */
export function profkit(args, options = {}) {
  const result = attempt(args, options);
  expect(result.status, result.stderr).toBe(0);
  return result;
}
