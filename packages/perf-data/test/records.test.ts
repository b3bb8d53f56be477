// Records that perf does not make on demand.
import { PROPERTY_RUNS, thrownBy } from "@profkit/testing";
import { perfFile, perfRecord, SAMPLE } from "@profkit/testing/perf-data";
import fc from "fast-check";
import { expect, test } from "vitest";
import { read } from "./samples.js";

const PLAIN = { sampleType: SAMPLE.ip | SAMPLE.tid | SAMPLE.time };
const ROUND = perfRecord(68);
const map = (time, pid, start, byteLength, path, offset = 0) =>
  perfRecord(1, [[pid, pid], start, byteLength, offset, path, [pid, pid], time]);
const fork = (time, pid, parent) => perfRecord(7, [[pid, parent], [pid + 1, parent], time, [pid, pid], time]);
const exec = (time, pid) => perfRecord(3, [[pid, pid], "new", [pid, pid], time], 1 << 13);
const sample = (time, pid, ip, misc) => perfRecord(9, [ip, [pid, pid], time], misc);
const placesOf = (...records) => read(perfFile([PLAIN], records)).rows.map(({ ip }) => ip);

test("a sample meets the mappings of its time, though they come a round later", () => {
  const first = [map(1, 7, 0x1000, 0x100, "/old"), sample(2, 7, 0x1001), sample(9, 7, 0x1002), ROUND];
  expect(placesOf(...first, map(5, 7, 0x1000, 0x100, "/new", 0x40), sample(4, 7, 0x1003), ROUND)).toEqual([
    "/old+1",
    "/old+3",
    "/new+42",
  ]);
});

test("a child inherits mappings, a thread shares them, and an exec drops them", () => {
  const start = [map(1, 7, 0x1000, 0x100, "/a"), fork(2, 8, 7), fork(3, 7, 7), map(4, 7, 0x1000, 0x100, "/b")];
  const samples = [sample(5, 8, 0x1001), sample(6, 7, 0x1001), exec(7, 8), sample(8, 8, 0x1001)];
  expect(placesOf(...start, ...samples)).toEqual(["/a+1", "/b+1", "[unknown]+0"]);
});

test("every process has the kernel's mappings, to the last bit, and a guest has none", () => {
  const start = 0xffff_ffff_8100_0000n;
  const kernel = map(0, -1, start, 2n ** 40n, "[kernel.kallsyms]_text", start);
  expect(placesOf(kernel, sample(1, 7, start + 1n), sample(2, 7, start + 1n, 4))).toEqual([
    "[kernel.kallsyms]+1",
    "[unknown]+0",
  ]);
});

test("a mapping replaces what it covers", () => {
  const replaces = (spans) => {
    const expected = Array(64).fill("[unknown]+0");
    for (const [index, [start, length]] of spans.entries())
      for (let i = 0; i < length; i++) expected[start + i] = `/${index}+${i.toString(16)}`;
    const mappings = spans.map(([start, length], index) => map(1, 7, start, length, `/${index}`));
    expect(placesOf(...mappings, ...expected.map((_, ip) => sample(2, 7, ip)))).toEqual(expected);
  };
  fc.assert(fc.property(fc.array(fc.tuple(fc.nat(40), fc.nat(20)), { maxLength: 20 }), replaces), {
    ...PROPERTY_RUNS,
    numRuns: 60,
  });
});

test("samples come in order of time over many batches", () => {
  const times = Array.from({ length: 10_007 }, (_, index) => (index * 7919) % 10_007);
  const places = placesOf(map(0, 7, 0, 2 ** 20, "/a"), ...times.map((time) => sample(time, 7, time)));
  expect(places).toEqual(times.map((_, index) => `/a+${index.toString(16)}`));
});

test("counter values, raw data and the hardware's index are passed over, by each event's own layout", () => {
  const common = SAMPLE.identifier | PLAIN.sampleType;
  const rich = {
    sampleType: common | SAMPLE.cpu | SAMPLE.period | SAMPLE.read | SAMPLE.callChain | SAMPLE.raw | SAMPLE.branches,
    readFormat: 1 | 4 | 8,
    branchType: 1 << 17,
    ids: [21],
  };
  const counters = [2, 99, 5, 20, 6, 21];
  const { rows, warnings } = read(
    perfFile(
      [{ sampleType: common, ids: [20] }, rich],
      [
        perfRecord(9, [21, 1, [7, 7], 5, [3, 0], 2n ** 60n + 1n, ...counters, 3, -512, 1, 2, [4, 77], 1, 9, 3, 4, 0]),
        perfRecord(1, [[7, 7], 0, 0x100, 0, "/a", [7, 7], 4, [9, 0], 21]),
        perfRecord(9, [20, 6, [7, 7], 6]),
        perfRecord(9, [22, 6, [7, 7], 7]),
      ],
    ),
  );
  expect(rows).toEqual([
    { event: 1, pid: 7, period: 2n ** 60n + 1n, ip: "/a+1", frames: ["/a+1", "/a+2"], branches: ["/a+3", "/a+4"] },
    { event: 0, pid: 7, period: 1n, ip: "/a+6", frames: [], branches: [] },
  ]);
  expect(warnings).toMatchObject([{ code: "unread-samples" }]);
});

test("the deepest call chain that a record can hold is kept whole", () => {
  const deep = perfRecord(9, [8000, ...Array(8000).fill(1)]);
  const { rows } = read(perfFile([{ sampleType: SAMPLE.callChain }], Array(9).fill(deep)));
  expect(rows.map(({ frames }) => frames.length)).toEqual(Array(9).fill(8000));
});

test("rubbish in a call chain, as code without frame pointers leaves, is a frame in no file", () => {
  const records = [map(0, 7, 0, 0x100, "/a"), perfRecord(9, [1, [7, 7], 1, 4, -512, 1, -1, 2])];
  const { rows } = read(perfFile([{ sampleType: PLAIN.sampleType | SAMPLE.callChain }], records));
  expect(rows[0].frames).toEqual(["/a+1", "[unknown]+0", "/a+2"]);
});

test("losses that both the buffers and the events report count once", () => {
  const records = [perfRecord(2, [0, 3, [7, 7], 1]), perfRecord(2, [0, 4, [7, 7], 2]), perfRecord(13, [7, [7, 7], 3])];
  expect(read(perfFile([PLAIN], records))).toMatchObject({ lostSamples: 7n, warnings: [{ code: "lost-samples" }] });
});

test("a hardware trace is skipped with a warning", () => {
  const trace = [perfRecord(71, [300_000, 0, 0, 0, 0]), Buffer.alloc(300_000)];
  expect(read(perfFile([PLAIN], [...trace, sample(1, 7, 1)]))).toMatchObject({
    samples: 1,
    warnings: [{ code: "unread-samples" }],
  });
});

test.each([
  ["a record of no size", Buffer.alloc(8)],
  ["a short sample", perfRecord(9, [1])],
  ["a short mapping", perfRecord(10, [1])],
])("%s is damage at its offset", (_, record) => {
  const bytes = perfFile([PLAIN], [sample(1, 7, 1), record]);
  expect(thrownBy(() => read(bytes))).toMatchObject({ code: "malformed", byteOffset: bytes.length - record.length });
});
