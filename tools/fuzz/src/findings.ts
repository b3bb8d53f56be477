import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getHeapStatistics } from "node:v8";
import { attempt, type Seed } from "./seeds.js";

/** What one input, of at most 1 MiB, may cost. */
export const CAPS = { cpuSeconds: 3, hangSeconds: 15, bufferMiB: 256, heapMiB: 1024 } as const;

/** An input that a parser mishandles. */
export interface Finding {
  readonly seedName: string;
  readonly bytes: Uint8Array;
  readonly problem: string;
}

/** Parses `bytes`, and says what went wrong if anything did. */
export function problemWith(seed: Seed, bytes: Uint8Array): string | undefined {
  const cpuBefore = process.cpuUsage();
  const buffersBefore = getHeapStatistics().external_memory;
  try {
    // A plain array of its own, as a user would pass: `slice` on a Buffer does not copy.
    attempt(() => seed.parse(new Uint8Array(bytes)));
  } catch (error) {
    return (error as Error).stack ?? String(error);
  }
  const bufferMiB = (getHeapStatistics().external_memory - buffersBefore) / 2 ** 20;
  if (bufferMiB > CAPS.bufferMiB) return `allocated ${bufferMiB.toFixed(0)} MiB`;
  const cpuSeconds = process.cpuUsage(cpuBefore).user / 1e6;
  return cpuSeconds > CAPS.cpuSeconds ? `took ${cpuSeconds.toFixed(0)} s` : undefined;
}

/** Problems that differ only in their numbers, or beyond the two innermost calls, are one kind. */
export function kindOf(problem: string): string {
  const calls = problem.match(/^ +at \S+/gm)?.slice(0, 2) ?? [];
  return [problem.split(/[:\n]/)[0], ...calls].join().replace(/\d+/g, "");
}

/** Writes the input, with a note beside it. */
export function saveFinding(folder: string, { seedName, bytes, problem }: Finding): void {
  const path = join(folder, createHash("sha256").update(bytes).digest("hex").slice(0, 12));
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, bytes);
  writeFileSync(`${path}.txt`, `${seedName}\n${problem}\n`);
}

export function loadFinding(path: string): Finding {
  const [seedName, ...problem] = readFileSync(`${path}.txt`, "utf8").split("\n");
  return { seedName, bytes: readFileSync(path), problem: problem.join("\n") };
}
