import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import threads from "node:worker_threads";
import { openElf } from "@profkit/elf-sections";
import { scratchFolder, thrownBy } from "@profkit/testing";
import { afterAll, expect, it } from "vitest";
import { openProbes } from "../src/index.js";
import { probeThreads } from "../src/node.js";
import { elfWith } from "./synthetic.js";

// The tests run from source, so a worker needs a loader for TypeScript.
const { Worker } = threads;
threads.Worker = class extends Worker {
  constructor(path, options) {
    const source = JSON.stringify(pathToFileURL(path.replace(/js$/, "ts")));
    const script = `import("tsx/esm/api").then(({ register }) => (register(), import(${source})))`;
    super(script, { ...options, eval: true, execArgv: ["--conditions=profkit-source"] });
  }
};
afterAll(() => {
  threads.Worker = Worker;
});

// Several batches, in another order than the code. Each function has two records that lie far apart.
const FUNCTIONS = 700;
const nameOf = (i) => `f${i % FUNCTIONS}`;
const records = Array.from({ length: 2 * FUNCTIONS }, (_, i) => ({
  name: nameOf(i),
  probes: [{ delta: 500 }],
  inlinees: Array.from({ length: 90 }, (_, call) => ({
    name: nameOf(7 * i + call),
    callIndex: call,
    probes: [-200, 1, 199].map((delta) => ({ index: i, delta: delta + (call % 3) - 1, discriminator: call % 2 })),
  })),
}));
const symbols = Array.from({ length: FUNCTIONS }, (_, i) => [nameOf(i), 1024 * ((i * 13) % FUNCTIONS), 1024]);
const bytes = elfWith({ records, symbols });
const path = join(scratchFolder(), "app");
writeFileSync(path, bytes);

function contentsOf(map) {
  const { index, type, node, discriminator, tree, functions } = map;
  const addresses = BigUint64Array.from(index, (_, row) => map.addressOf(row));
  const columns = [
    addresses,
    index,
    type,
    node,
    discriminator,
    tree.parent,
    tree.callIndex,
    tree.function,
    functions.guid,
  ];
  const names = Array.from(functions.guid, (_, row) => functions.name(row)).join();
  return Buffer.concat([
    ...columns.map(({ buffer, byteLength }) => Buffer.from(buffer, 0, byteLength)),
    Buffer.from(names),
  ]);
}

/** Threads that get all of the work, since the caller claims none. */
function onlyWorkers(file) {
  return {
    start: (section) =>
      Object.assign(probeThreads(file, { threads: 3 }).start(section), { claim: () => Number.POSITIVE_INFINITY }),
  };
}

const alone = openProbes(bytes).decode();

it("sorts functions whose records lie in different batches", () => {
  expect(alone.addressedLength).toBe(2 * FUNCTIONS * 271);
  expect(alone.index.findIndex((_, row) => row > 0 && alone.addressOf(row - 1) > alone.addressOf(row))).toBe(-1);
});

it("gives the same columns when other threads decode every batch", () => {
  let bytesRead = 0;
  const read = (offset, length) => {
    bytesRead += length;
    return bytes.subarray(offset, offset + length);
  };
  const map = openProbes({ byteLength: bytes.length, read }, { threads: onlyWorkers(path) }).decode();
  expect(contentsOf(map).equals(contentsOf(alone))).toBe(true);
  expect(bytesRead).toBeLessThan(1.2 * bytes.length);
});

it("does the work itself if the threads find no such binary in the file", () => {
  writeFileSync(`${path}.other`, "text");
  const reader = openProbes(bytes, { threads: probeThreads(`${path}.other`, { threads: 2 }) });
  expect(contentsOf(reader.decode()).equals(contentsOf(alone))).toBe(true);
});

it("gives the same error for damage that a thread meets", () => {
  const damaged = bytes.slice();
  const { fileOffset } = openElf(bytes).section(".pseudo_probe_desc");
  damaged.fill(0xff, fileOffset + 16, fileOffset + 40);
  writeFileSync(`${path}.damaged`, damaged);
  const error = thrownBy(() => openProbes(damaged, { threads: onlyWorkers(`${path}.damaged`) }).verify());
  expect(error).toMatchObject({ code: "malformed", section: ".pseudo_probe_desc", byteOffset: 16 });
});

it("refuses a record that changes after the counting pass", () => {
  const changing = bytes.slice();
  const reader = openProbes(changing);
  reader.count();
  changing[openElf(bytes).section(".pseudo_probe").fileOffset + 9]++;
  expect(thrownBy(() => reader.decode()).message).toBe("a record changed while the file was being read");
});

it("counts the records that a function is inlined into", () => {
  const inlinee = { name: "leaf", callIndex: 1 };
  const hosts = [{ name: "a", inlinees: [inlinee, inlinee] }, { name: "leaf" }, { name: "b", inlinees: [inlinee] }];
  const { sizes, inlinedHosts } = openProbes(elfWith({ records: hosts, symbols: [] })).statistics();
  expect([[...sizes.inlinedCopies], [...inlinedHosts]]).toEqual([
    [0, 3, 0],
    [0, 2, 0],
  ]);
});
