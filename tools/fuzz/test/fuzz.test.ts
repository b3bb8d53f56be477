import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "@profkit/testing";
import { chooseModules } from "@profkit/testing/modules";
import { expect, test } from "vitest";
import { loadFinding } from "../src/findings.js";
import { bundleWithCounters } from "../src/instrument.js";
import { fuzz } from "../src/supervise.js";

const TARGETS = new URL("../src/targets/", import.meta.url);

async function findingsOf(parserBody, options = {}) {
  const folder = scratchFolder();
  const [target, findingsFolder] = [join(folder, "target.ts"), join(folder, "findings")];
  writeFileSync(
    target,
    `export const seeds = () => [{ name: "ones", bytes: [1, 1], parse(bytes) { ${parserBody} } }];`,
  );
  await fuzz(target, { findingsFolder, seconds: 0.5, ...options });
  const files = existsSync(findingsFolder) ? readdirSync(findingsFolder) : [];
  return files.filter((file) => !file.endsWith(".txt")).map((file) => loadFinding(join(findingsFolder, file)));
}

test("a FormatError is no finding", async () => {
  expect(await findingsOf('throw Object.assign(new Error(), { name: "FormatError" })')).toEqual([]);
});

test.for([
  ["another error", "null.field", /^TypeError/],
  ["a huge allocation", "globalThis.kept ??= new Uint8Array(2 ** 30)", /^allocated (9\d\d|10\d\d) MiB/],
  ["a death", 'process.kill(process.pid, "SIGKILL")', /^died/],
  ["a hang", "for (;;);", /^hung/],
])("%s is saved once, with its input", async ([kind, fault, problem]) => {
  const findings = await findingsOf(`if (bytes[0] !== 1) ${fault}`, kind === "a hang" ? { hangSeconds: 1 } : {});
  expect(findings).toMatchObject([{ seedName: "ones", problem: expect.stringMatching(problem) }]);
  expect(findings[0].bytes[0]).not.toBe(1);
});

test("a target that loads wasm runs", async () => {
  const target = fileURLToPath(new URL("perf-script.ts", TARGETS));
  expect(await fuzz(target, { findingsFolder: join(scratchFolder(), "findings"), seconds: 0 })).toMatch(/ seeds /);
});

// A target that refuses its own seeds would fuzz nothing but that refusal.
test.for(chooseModules(TARGETS, []))("the target %s accepts its seeds", async (name) => {
  const seeds = (await import(`../src/targets/${name}.ts`)).seeds();
  expect(seeds).not.toEqual([]);
  for (const seed of seeds) expect(() => seed.parse(seed.bytes), seed.name).not.toThrow();
});

test("a kernel's branches guide the search", async () => {
  const bundle = join(scratchFolder(), "bundle.mjs");
  await bundleWithCounters(
    fileURLToPath(new URL("../../../packages/llvm-support/src/index.ts", import.meta.url)),
    bundle,
  );
  (await import(bundle)).nameHash("main");
  const kernels = Object.entries(globalThis.__coverage__).filter(([path]) => path.endsWith(".wasm.ts"));
  const counts = kernels.flatMap(([, { s }]) => [...s]);
  expect(counts).toContain(0);
  expect(Math.max(...counts)).toBeGreaterThan(0);
});
