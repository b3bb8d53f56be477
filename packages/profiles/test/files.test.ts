import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeIndexedHeapProfile } from "@profkit/memprof-format";
import { scratchFolder } from "@profkit/testing";
import { expect, test } from "vitest";
import { FileMerge, Files } from "../src/files.node.js";
import { createMerge, stacksOf } from "../src/index.js";
import { identityOf } from "../src/node/file-identity.js";
import { diffFiles, loadFiles, mergeFiles } from "../src/node.js";
import { pathOf } from "./fixtures.js";

/** A folder with a profile of one counter for each count, and a function that gives paths in it. */
function runs(counts) {
  const folder = scratchFolder();
  for (const [name, count] of Object.entries(counts)) writeFileSync(join(folder, name), `main\n1\n1\n${count}\n`);
  return (name = "") => join(folder, name);
}

const totalOf = async (...inputs) => [...stacksOf(await loadFiles(inputs))][0].weight;

test("a merge returns its report, and its result can stay in memory", async () => {
  const at = runs({ a: 1, b: 10 });
  const report = await mergeFiles([at("a"), { path: at("b"), weight: 3 }], { output: at("sum") });
  expect(report).toMatchObject({ succeeded: true, runs: 2, inputs: [{ fate: "merged" }, { weight: 3n }] });
  expect(await totalOf(at("sum"))).toBe(31n);
  expect(await diffFiles(at("a"), at())).toMatchObject({ oldTotal: 1n, newTotal: 42n });
});

const targetOf = (folder, { memprofVersion, llvmRelease, memprofFullSchema }) => ({
  madeBy: Number(folder.slice("llvm".length)),
  ...{ version: memprofVersion, llvmRelease, fullSchema: memprofFullSchema },
});

// To a file, the records are streamed and only the fields that it holds are summed. In memory neither is so.
test.each([
  ["llvm22", {}],
  ["llvm22", { memprofVersion: 4 }],
  ["llvm22", { memprofVersion: 2 }],
  ["llvm22", { memprofVersion: 0 }],
  ["llvm22", { llvmRelease: 17 }],
  ["llvm22", { memprofFullSchema: true }],
  ["llvm22", { format: "text" }],
  ["llvm16", {}],
  ["llvm16", { memprofVersion: 3 }],
])("heap profiles of %s with %o give one file on disk and in memory", async (folder, options) => {
  const [app, raw] = ["app", "app.memprofraw"].map((name) => pathOf("memprof-format", `${folder}/${name}`));
  const paths = [
    raw,
    ...(options.memprofVersion === 4 ? [pathOf("memprof-format", "annotated/source.yaml")] : []),
    raw,
  ];
  const output = join(scratchFolder(), "sum");
  await mergeFiles(paths, { ...options, profiledBinary: [app], output });
  const merge = createMerge({ ...options, profiledBinary: [{ bytes: readFileSync(app), label: app }] });
  for (const path of paths) merge.add(readFileSync(path));
  const inMemory = merge.profile().profile;
  expect(readFileSync(output)).toEqual(
    Buffer.from(options.format ? merge.finish() : writeIndexedHeapProfile(inMemory, targetOf(folder, options))),
  );
});

test("merges that add to one output at once wait for each other", async () => {
  const at = runs({ sum: 1, a: 10, b: 100, c: 1000 });
  await Promise.all(["a", "b", "c"].map((name) => mergeFiles([at("sum"), at(name)], { output: at("sum") })));
  expect(await totalOf(at("sum"))).toBe(1111n);
  expect(readdirSync(at())).toEqual(["a", "b", "c", "sum"]);
});

test("an output that something else wrote meanwhile is left as it is", async () => {
  const at = runs({ sum: 1, a: 10 });
  const onProgress = () => writeFileSync(at("sum"), "main\n1\n1\n777\n");
  await expect(mergeFiles([at("sum"), at("a")], { output: at("sum"), onProgress })).rejects.toThrow("something else");
  expect(await totalOf(at("sum"))).toBe(777n);
});

test("an aborted merge writes nothing", async () => {
  const at = runs({ a: 1, b: 1 });
  const controller = new AbortController();
  const options = { output: at("sum"), signal: controller.signal, onProgress: () => controller.abort() };
  await expect(mergeFiles([at()], options)).rejects.toMatchObject({ name: "AbortError" });
  expect(existsSync(at("sum"))).toBe(false);
});

test.each(["EMFILE", "ENFILE", "ENOMEM", "EIO", "ESTALE"])("%s is no damage of an input's", (code) => {
  const failWith = (code) => () => {
    throw Object.assign(new Error(code), { code, path: "run" });
  };
  const add = (code) => new FileMerge({}).add({ path: "run", weight: 1n }, failWith(code));
  expect(() => add(code)).toThrow(code);
  expect(add("EACCES").status).toBe("damaged");
});

test.skipIf(!existsSync("/proc/self/fd"))("a job closes the binaries that it opened", async () => {
  const heap = (name) => pathOf("memprof-format", `llvm22/${name}`);
  const load = () => loadFiles([heap("app.memprofraw")], { profiledBinary: [heap("app")] });
  expect((await load()).kind).toBe("heap");
  const before = readdirSync("/proc/self/fd");
  await load();
  expect(readdirSync("/proc/self/fd")).toEqual(before);
});

test("inode numbers that are one double are two files", () => {
  expect(identityOf({ dev: 1n, ino: 2n ** 57n })).not.toBe(identityOf({ dev: 1n, ino: 2n ** 57n + 1n }));
});

test("a file that gets the inode of a deleted input is no input", () => {
  const at = runs({ output: 1 });
  const files = new Files();
  files.noteInput(at("deleted"), statSync(at("output"), { bigint: true }));
  files.write(at("output"), "new");
  expect(readFileSync(at("output"), "utf8")).toBe("new");
  files.read(at("output"));
  expect(() => files.write(at("output"), "newer")).toThrow("is an input");
});
