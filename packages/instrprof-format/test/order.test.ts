import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeText } from "@profkit/primitives";
import { lacks, run, scratchFolder } from "@profkit/testing";
import { expect, test } from "vitest";
import { orderFunctions, readProfile } from "../src/index.js";
import { text } from "./profiles.js";

/** Runs that each call a random part of the functions, in a roughly common order. */
function tracedProfile(functionCount, traceCount) {
  let state = functionCount;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const names = Array.from({ length: functionCount }, (_, index) => `f${index}`);
  const traces = Array.from({ length: traceCount }, () => {
    const calls = names.map((name, index) => ({ name, time: index + functionCount * random() }));
    const share = 0.2 + 0.7 * random();
    const called = calls.filter((_, index) => index === 0 || random() < share).sort((a, b) => a.time - b.time);
    return `1\n${called.map(({ name }) => name).join(",")},\n`;
  });
  const records = names.map((name) => `${name}\n1\n1\n1\n`);
  return `:ir\n:temporal_prof_traces\n${traceCount}\n${traceCount}\n${traces.join("")}${records.join("")}`;
}

test.skipIf(lacks("llvm-profdata-22")).each([
  [9, 4, 0],
  [100, 7, 2],
  [700, 30, 5],
  [3000, 12, 1],
])(
  "%d functions in %d traces, %d kept aside, get llvm-profdata's order",
  (functionCount, traceCount, testTraceCount) => {
    const source = tracedProfile(functionCount, traceCount);
    const path = join(scratchFolder(), "traces.proftext");
    writeFileSync(path, source);
    const expected = run("llvm-profdata-22", ["order", path, `--num-test-traces=${testTraceCount}`]);
    const { functions, pageFaultArea } = orderFunctions(readProfile(encodeText(source)), { testTraceCount });
    expect(functions.map(({ symbol }) => symbol)).toEqual(expected.match(/^f\d+$/gm));
    expect(pageFaultArea).toBe(testTraceCount ? Number(/curve: (.*)/.exec(expected)[1]) : undefined);
  },
);

test("a local function's name is split from its file", () => {
  const { functions } = orderFunctions(readProfile(text(":ir :temporal_prof_traces 1 1 1 main,a.c;f, main 1 1 1")));
  expect(functions).toMatchObject([{ symbol: "main" }, { symbol: "f", file: "a.c" }]);
});

test("some trace must be left to order by", () => {
  const profile = readProfile(text(":ir :temporal_prof_traces 1 1 1 main,"));
  expect(() => orderFunctions(profile, { testTraceCount: 1 })).toThrow(RangeError);
});
