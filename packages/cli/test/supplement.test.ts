import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { attempt, profkit } from "@profkit/testing/cli";
import { describe, expect, test } from "vitest";

const suffixOf = (file) => `.__uniq.${BigInt(`0x${createHash("md5").update(file).digest("hex")}`)}`;

/** Functions of every heat, size and share of zeros, some local, and samples of some of them, some inlined. */
function folderWithProfiles({ uniqueSamples = false, uniqueRecords = false } = {}) {
  let state = 7;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const functions = Array.from({ length: 300 }, (_, index) => {
    const file = index % 3 === 0 ? `dir/f${index}.${["c", "cpp", "CC"][below(3)]}` : undefined;
    const symbol = `f${index % 30 === 0 ? 0 : index}`;
    const named = (isUnique) => symbol + (file && isUnique ? suffixOf(file) : "");
    return { record: (file ? `${file};` : "") + named(uniqueRecords), sampled: named(uniqueSamples) };
  });
  const records = functions.map(({ record }) => {
    const [scale, zeros] = [10 ** below(9), below(11)];
    const counters = Array.from({ length: 8 + below(6) }, () => (below(10) < zeros ? 0 : 1 + below(scale)));
    return [record, 1, counters.length, ...counters, 1, 1, 1, 1, `8:${counters[1]}`].join("\n");
  });
  const samples = functions.slice(0, 200).map(({ sampled }) => {
    const count = () => below(10 ** below(8));
    const inlinee = below(2) ? functions[below(300)].sampled : "early";
    return `${sampled}:1:${count()}\n 1: ${count()}\n 2: ${inlinee}:1\n  1: ${count()}\n  2: ${count()}\n`;
  });
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "counts"), `:ir\n${records.join("\n")}\ntwice\n1\n1\n0\ntwice\n2\n1\n0\n`);
  writeFileSync(join(cwd, "samples"), `${samples.join("")}twice:1:1\n 1: 99999999\n`);
  return cwd;
}

const MERGE = ["merge", "--text", "counts", "--supplement-instr-with-sample=samples"];

describe.skipIf(lacks("llvm-profdata-22"))("supplementing gives llvm-profdata's profile", () => {
  test.each([
    [{}, []],
    [{}, ["--suppl-min-size-threshold=0", "--zero-counter-threshold=0.4", "--instr-prof-cold-threshold=30000"]],
    [{ uniqueSamples: true }, []],
    [{ uniqueRecords: true }, []],
  ])("%j %j", (shape, flags) => {
    const cwd = folderWithProfiles(shape);
    run("llvm-profdata-22", [...MERGE, ...flags, "-o", "llvm"], { cwd });
    const expected = readFileSync(join(cwd, "llvm"), "utf8");
    expect(expected).toMatch(/^1844674407370955161[45]$/m);
    expect(profkit([...MERGE, ...flags], { cwd }).stdout).toBe(expected);
  });
});

test("samples with hashed names supplement alike", () => {
  const cwd = folderWithProfiles();
  const expected = profkit(MERGE, { cwd });
  expect(expected.stderr).toContain("local functions of several files");
  profkit(["merge", "--sample", "--extbinary", "--use-md5", "samples", "-o", "samples"], { cwd });
  expect(profkit(MERGE, { cwd }).stdout).toBe(expected.stdout);
});

test.each([
  [["merge", "counts", "--zero-counter-threshold=0.5"], "--zero-counter-threshold needs a sample profile"],
  [[...MERGE, "--llvm=15"], "needs LLVM 16 or later"],
  [[...MERGE, "-o", "samples"], "is an input"],
  [["merge", "counts", "--supplement-instr-with-sample=counts"], "counts"],
])("%j is refused", (args, message) => {
  expect(attempt(args, { cwd: folderWithProfiles() })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});
