import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The full path of a program on PATH. */
export function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** For `describe.skipIf`: whether a program is absent from PATH. In CI that is an error, unless PROFKIT_SKIP_MISSING is set. */
export function lacks(...programs: string[]): boolean {
  const absent = programs.filter((program) => findProgram(program) === undefined);
  if (absent.length > 0 && process.env.CI && !process.env.PROFKIT_SKIP_MISSING)
    throw new Error(`CI must install ${absent.join(", ")}`);
  return absent.length > 0;
}

/** Runs a program to its end and returns what it printed. Throws with its messages if it fails. */
export function run(program: string, args: readonly string[], options: SpawnSyncOptions = {}): string {
  const result = spawnSync(program, args, { maxBuffer: 2 ** 30, ...options });
  if (result.status !== 0) {
    throw new Error(
      `${program} ${args.join(" ")} failed: ${result.error?.message ?? `${result.stderr}${result.stdout}`.slice(0, 8000)}`,
    );
  }
  return result.stdout?.toString() ?? "";
}
