import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { PROFKIT } from "@profkit/testing/cli";
import { A, B } from "@profkit/testing/merge-inputs";
import { onTestFinished, vi } from "vitest";

export const [a, b] = [readFileSync(A), readFileSync(B)];
export const WATCH = ["merge", "--watch", "runs", "-o", "out"];
export const DELETING = [...WATCH, "--delete"];

export function start(args, cwd) {
  const child = spawn(process.execPath, [PROFKIT, ...args], { cwd, stdio: "ignore" });
  const exit = once(child, "exit");
  onTestFinished(() => child.kill("SIGKILL"));
  return {
    async end(signal) {
      child.kill(signal);
      return (await exit)[0];
    },
  };
}

export const untilExists = (path) => vi.waitUntil(() => existsSync(path), { timeout: 60_000, interval: 5 });
