// usage: pnpm fuzz [TARGET...] [--seconds N] [--jobs N]
//        pnpm fuzz --replay .fuzz/RUN/TARGET/FINDING...
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { chooseModules } from "@profkit/testing/modules";
import { loadFinding, problemWith } from "./findings.js";
import type { Seed } from "./seeds.js";
import { fuzz } from "./supervise.js";

const TARGETS = new URL("targets/", import.meta.url);
const RUN_FOLDER = join(".fuzz", new Date().toISOString().replace(/\D/g, "").slice(0, 14));

/** Without counters, so that a stack names lines of the source. */
async function replay(path: string): Promise<void> {
  const { seedName, bytes } = loadFinding(path);
  const seeds: Seed[] = (await import(new URL(`${basename(dirname(path))}.ts`, TARGETS).href)).seeds();
  const seed = seeds.find(({ name }) => name === seedName);
  if (!seed) throw new Error(`${path} came from the seed ${seedName}, which no longer exists`);
  const problem = problemWith(seed, bytes);
  console.log(`${path} (from ${seedName}): ${problem ?? "fine"}`);
  if (problem) process.exitCode = 1;
}

async function fuzzEach(names: Iterable<string>, seconds: number): Promise<void> {
  for (const name of names) {
    const findingsFolder = join(RUN_FOLDER, name);
    console.log(`${name}: ${await fuzz(fileURLToPath(new URL(`${name}.ts`, TARGETS)), { findingsFolder, seconds })}`);
    if (!existsSync(findingsFolder)) continue;
    process.exitCode = 1;
    for (const file of readdirSync(findingsFolder).filter((file) => !file.endsWith(".txt"))) {
      const path = join(findingsFolder, file);
      console.log(`  ${path}: ${loadFinding(path).problem.split("\n")[0]}`);
    }
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: "string", default: "60" },
    jobs: { type: "string", default: `${availableParallelism()}` },
    replay: { type: "boolean" },
  },
});
const [seconds, jobs] = [Number(values.seconds), Number(values.jobs)];
if (!(seconds >= 0 && jobs >= 1)) throw new Error("--seconds needs a number from 0 up, and --jobs one from 1 up");

if (values.replay) {
  if (positionals.length === 0) throw new Error("--replay needs the path of a finding");
  for (const path of positionals) await replay(path);
} else {
  const queue = chooseModules(TARGETS, positionals).values();
  await Promise.all(Array.from({ length: jobs }, () => fuzzEach(queue, seconds)));
}
