// Files that the real perf recorded, beside what `perf script` prints of them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toHex } from "@profkit/primitives";
import { expectOnlyFormatErrors, lacks, run, scratchFolder, thrownBy } from "@profkit/testing";
import { perfDataOfScript } from "@profkit/testing/perf-data";
import { describe, expect, test } from "vitest";
import { isPerfData, readPerfData } from "../src/index.js";
import { bytesOf, read } from "./samples.js";

const RECORDINGS = ["chains", "two-events", "group", "pipe"];

function samplesOfScript(script) {
  const samples = [];
  const mappings = [];
  for (const line of script.split("\n")) {
    const mapping = /\[(0x\w+)\((\w+)\) @ (\w+) /.exec(line);
    const sample = /^ *(\d+) +(\d+) +(\S+): +(?:(\w+) \((.*)\))?$/.exec(line);
    const frame = /^\t +(\w+) .*?\((.*)\)$/.exec(line);
    if (mapping) mappings.unshift(mapping.slice(1).map(BigInt));
    if (frame) samples.at(-1).places.push(frame[2] === "[unknown]" ? "[unknown]+0" : `${frame[2]}+${frame[1]}`);
    if (!sample) continue;
    samples.push({ pid: Number(sample[1]), period: BigInt(sample[2]), name: sample[3], places: [] });
    if (!sample[4]) continue;
    const address = BigInt(`0x${sample[4]}`);
    const [start, , offset] = mappings.find(([start, byteLength]) => address >= start && address < start + byteLength);
    samples.at(-1).places.push(`${sample[5]}+${(address - start + offset).toString(16)}`);
  }
  return samples;
}

test.each(RECORDINGS)("%s.data has the samples that perf prints, in its order", (name) => {
  const { rows, events, warnings, architecture } = read(bytesOf(`${name}.data`));
  const ours = rows.map(({ pid, period, event, ip, frames }) => ({
    pid,
    period,
    name: events[event].name,
    places: events[event].hasCallChains ? frames : [ip],
  }));
  expect(ours).toEqual(samplesOfScript(bytesOf(`${name}.script`).toString()));
  expect(new Set(rows.map(({ pid }) => pid)).size).toBe(3);
  expect({ warnings, architecture }).toEqual({ warnings: [], architecture: "x86_64" });
});

test.each(RECORDINGS)("%s.data gives the same in chunks of any size", (name) => {
  const bytes = bytesOf(`${name}.data`);
  for (const chunkBytes of [1, 61, 2 ** 20]) expect(read(bytes, { chunkBytes })).toEqual(read(bytes));
});

test.each(["chains", "two-events"])("the build id in %s.data is known at the first sample", (name) => {
  const [, expected] = /<(\w+)>.*family/.exec(bytesOf("two-events.script").toString());
  const ids = [];
  readPerfData(bytesOf(`${name}.data`), {
    onSamples: ({ files }) => ids.push(toHex(files.find(({ path }) => path.endsWith("family")).buildId)),
  });
  expect(ids).toEqual([expected]);
});

describe("a file that is cut short", () => {
  const whole = bytesOf("chains.data");

  test("is called that, wherever it ends", () => {
    for (let length = 0; length < whole.length - 8; length += 97) {
      for (const chunkBytes of [undefined, 1000]) {
        expect(thrownBy(() => read(whole.subarray(0, length), { chunkBytes }))).toMatchObject({ code: "truncated" });
      }
    }
  });

  test("by a killed perf gives its whole records when asked to", () => {
    const killed = Buffer.from(whole.subarray(0, 3003)).fill(0, 48, 56);
    expect(thrownBy(() => read(killed))).toMatchObject({
      remedyCode: "allow-truncated",
      message: expect.stringContaining("killed"),
    });
    const { rows, warnings } = read(killed, { allowTruncated: true });
    expect(warnings).toMatchObject([{ code: "cut-recording" }]);
    expect(rows.length).toBeGreaterThan(0);
    expect(read(whole).rows).toEqual(expect.arrayContaining(rows));
  });

  test("in a pipe shows by its last record", () => {
    expect(thrownBy(() => read(bytesOf("pipe.data").subarray(0, -3)))).toMatchObject({ code: "truncated" });
  });
});

test("other files are refused by their kind", () => {
  expect([bytesOf("pipe.data"), bytesOf("pipe.script")].map(isPerfData)).toEqual([true, false]);
  expect(thrownBy(() => read(bytesOf("pipe.script")))).toMatchObject({ code: "unrecognized" });
  expect(thrownBy(() => read(Buffer.from("2ELIFREP".padEnd(200)))).message).toContain("big-endian");
});

test("a signal stops the reading", () => {
  expect(thrownBy(() => read(bytesOf("chains.data"), { signal: AbortSignal.abort() })).name).toBe("AbortError");
});

test.each(RECORDINGS)("damage to %s.data gives only FormatErrors", (name) => {
  expectOnlyFormatErrors(bytesOf(`${name}.data`), (bytes) => readPerfData(bytes, { allowTruncated: true }), 100);
});

describe.skipIf(lacks("perf"))("beside perf", () => {
  test.each(["branches", "stacks"])("single-stepped %s are read as perf reads them", (name) => {
    const script = readFileSync(new URL(`../../sample-profile/test/fixtures/${name}.perfscript`, import.meta.url));
    const [bytes, file] = [perfDataOfScript(script), join(scratchFolder(), "perf.data")];
    writeFileSync(file, bytes);
    const print = (fields) => run("perf", ["script", "-G", "-i", file, "-F", fields]);
    const branchesIn = (text) => text.match(/0x\w+\/0x\w+/g);
    expect(branchesIn(print("ip,brstack"))).toEqual(branchesIn(script.toString()));
    const expected = Array.from(
      print("brstackoff,dso,ip").matchAll(/0x(\w+)\((.*?)\)/g),
      ([, offset, path]) => `${path}+${offset}`,
    );
    const { rows, events } = read(bytes);
    expect(rows.flatMap(({ branches }) => branches)).toEqual(expected);
    expect(events).toMatchObject([{ hasBranches: true, branchFilter: ["user", "any"], samples: rows.length }]);
  });
});
