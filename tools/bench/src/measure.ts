import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";

/** A program and its arguments. */
export type CommandLine = readonly [program: string, ...args: string[]];

/** The medians over the runs of one command, for its whole process. */
export interface Measurement {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakMiB: number;
  /** One file a run, holding what it printed. */
  readonly stdoutPaths: readonly string[];
}

// Node reads the extra certificates at every start, which costs more than a small merge.
const { NODE_EXTRA_CA_CERTS: _, ...environment } = process.env;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs a command once, under GNU time for its peak memory. Throws if it fails. */
export function measureOnce(command: CommandLine, folder: string, stdoutPath: string): Measurement {
  const usagePath = `${stdoutPath}.usage`;
  const stdout = openSync(stdoutPath, "w");
  const start = performance.now();
  const result = spawnSync("time", ["-f", "%M %U %S", "-o", usagePath, ...command], {
    cwd: folder,
    env: environment,
    stdio: ["ignore", stdout, "pipe"],
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  closeSync(stdout);
  if (result.status !== 0) throw new Error(`${command.join(" ")} failed: ${result.error?.message ?? result.stderr}`);
  const [peakKiB, user, system] = readFileSync(usagePath, "utf8").split(" ").map(Number);
  return { seconds, cpuSeconds: user + system, peakMiB: peakKiB / 1024, stdoutPaths: [stdoutPath] };
}

export function mediansOf(runs: readonly Measurement[]): Measurement {
  return {
    seconds: median(runs.map((run) => run.seconds)),
    cpuSeconds: median(runs.map((run) => run.cpuSeconds)),
    peakMiB: median(runs.map((run) => run.peakMiB)),
    stdoutPaths: runs.flatMap((run) => run.stdoutPaths),
  };
}
