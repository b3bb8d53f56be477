// The process that fuzzes one target. It saves its findings, and prints its totals.
// usage: search.ts BUNDLE JOURNAL FINDINGS_FOLDER SECONDS
import { openSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Coverage } from "./coverage.js";
import { kindOf, problemWith, saveFinding } from "./findings.js";
import { writeJournal } from "./journal.js";
import { mutate, pick } from "./mutate.js";
import type { Seed } from "./seeds.js";

interface Input {
  readonly seed: Seed;
  readonly bytes: Buffer;
  readonly focus: number;
}

/** Each input gets the same time, so quick ones get more mutations. */
const TURN_MILLISECONDS = 5;

const [bundle, journalPath, findingsFolder, seconds] = process.argv.slice(2);
const seeds: Seed[] = (await import(pathToFileURL(bundle).href)).seeds();
if (seeds.length === 0) throw new Error("the target has no seed");
const journal = openSync(journalPath, "w");
const coverage = new Coverage();
const kindsSeen = new Set<string>();
const corpus: Input[] = seeds.map((seed) => ({ seed, bytes: Buffer.from(seed.bytes), focus: 0 }));
let runs = 0;

/** Says whether the input is worth keeping. */
function tryInput({ seed, bytes }: Input): boolean {
  runs++;
  writeJournal(journal, seed.name, bytes);
  const problem = problemWith(seed, bytes);
  if (problem && !kindsSeen.has(kindOf(problem))) {
    kindsSeen.add(kindOf(problem));
    saveFinding(findingsFolder, { seedName: seed.name, bytes, problem });
  }
  return coverage.collect() && !problem;
}

for (const input of corpus) tryInput(input);
const reachedBySeeds = coverage.reached;
for (const end = performance.now() + 1000 * Number(seconds); performance.now() < end; ) {
  const { seed, bytes, focus } = pick(corpus);
  for (const turnEnd = performance.now() + TURN_MILLISECONDS; performance.now() < turnEnd; ) {
    const input = { seed, ...mutate(bytes, focus, pick(corpus).bytes) };
    if (tryInput(input)) corpus.push(input);
  }
}
const { user, system } = process.cpuUsage();
console.log(
  `${runs} inputs from ${seeds.length} seeds in ${Math.round((user + system) / 1e6)} s of CPU; ` +
    `statements and branches run: ${reachedBySeeds} to ${coverage.reached}`,
);
