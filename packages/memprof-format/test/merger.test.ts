import { PROPERTY_RUNS, thrownBy } from "@profkit/testing";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { HeapMerger, listContexts, readHeapProfile, sumTotals, writeIndexedHeapProfile } from "../src/index.js";
import { anySites, contextOfSize, fixture, fromYaml, PANTRY, profileOf, recordsOf, symbolized } from "./samples.js";

function merged(...inputs) {
  const merger = new HeapMerger();
  for (const input of inputs) merger.add(input.profile ?? input, { weight: input.weight });
  return merger.finish();
}

const loaded = (path) => readHeapProfile(fixture(path)).profile;
const bytesOf = (profile) => sumTotals(listContexts(profile)).bytes;
const oneSite = (block) => profileOf([{ frames: [{ name: "f" }], block }]);

test("raw, indexed and YAML inputs add up, and the file does not grow", () => {
  const [first, second] = ["app", "second"].map((name) => symbolized("llvm22", { raw: `${name}.memprofraw` }).profile);
  const sum = merged(first, second, { profile: loaded("llvm22/v2.profdata"), weight: 3n }, loaded("llvm22/v4.yaml"));
  expect(sumTotals(listContexts(sum))).toMatchObject({
    allocations: 6n * PANTRY.allocations,
    bytes: 6n * PANTRY.bytes,
  });
  expect(writeIndexedHeapProfile(sum)).toHaveLength(writeIndexedHeapProfile(first).length);
  expect(contextOfSize(sum, 6000).frames[0].name).toBe("_Z3tinv");
});

test("a weight scales sums, and leaves extremes and verdicts alone", () => {
  const a = oneSite({ AllocCount: 1, TotalSize: 8, MinSize: 8, MaxSize: 8, TotalLifetime: 300_000 });
  const b = oneSite({ AllocCount: 2, TotalSize: 20, MinSize: 4, MaxSize: 16, TotalLifetime: 400_000 });
  const sum = merged(a, { profile: b, weight: 10n });
  const fields = Object.fromEntries(Object.entries(sum.contexts.fields).map(([field, [value]]) => [field, value]));
  expect(fields).toMatchObject({ AllocCount: 21n, TotalSize: 208n, MinSize: 4n, MaxSize: 16n });
  expect(listContexts(sum)[0].verdict).toBe("cold");
});

test("a field that one input lacks is left out, unless that input has no contexts", () => {
  const full = loaded("llvm22/v4-full.profdata");
  expect(merged(full, loaded("llvm22/v4.profdata")).contexts.fields.TotalAccessCount).toBeUndefined();
  expect(merged(full, fromYaml("HeapProfileRecords: []")).contexts.fields).toEqual(full.contexts.fields);
});

test("the fields that remain have the same sums in whichever order wide and narrow inputs come", () => {
  const [full, short] = [loaded("llvm22/v4-full.profdata"), loaded("llvm22/v4.profdata")];
  const expected = merged(short, short, short).contexts.fields;
  expect(expected.TotalSize.reduce((sum, size) => sum + size)).toBe(3n * PANTRY.bytes);
  const none = fromYaml("HeapProfileRecords: []");
  for (const inputs of [
    [full, short, full],
    [short, full, full],
    [none, none, full, full, short],
  ]) {
    const { fields } = merged(...inputs).contexts;
    expect(Object.keys(fields)).toEqual(Object.keys(expected));
    for (const field of Object.keys(fields)) expect(fields[field].toSorted()).toEqual(expected[field].toSorted());
  }
});

test("histograms add up cell by cell", () => {
  const { profile } = symbolized("llvm22-histogram");
  const sum = merged(profile, { profile, weight: 2n });
  expect(sum.contexts.histograms.get(contextOfSize(sum, 9600).row)[0]).toBe(2400n);
});

test("callees and data accesses are joined, and an accessed symbol is no longer cold", () => {
  const text = fixture("annotated/source.yaml").toString();
  const sum = merged(fromYaml(text), fromYaml(text.replace("0x3]", "0x4]").replace("labels.llvm.7", "herbs")));
  expect([...sum.records.calleeGuids.values()].map((guids) => guids.slice(-2))).toEqual([[3n, 4n]]);
  expect(sum.dataAccess.records.map(({ symbol, accessCount }) => [symbol, accessCount])).toEqual([
    ["labels", 40n],
    [2n ** 64n - 1n, 4n],
    ["herbs", 40n],
  ]);
  expect(sum.dataAccess.coldSymbols).toEqual(["spices"]);
});

test.each([[{ AllocCount: 2 ** 31 }], [{ TotalSize: 2n ** 63n }]])(
  "an input that would overflow adds nothing",
  (block) => {
    const merger = new HeapMerger();
    merger.add(oneSite(block));
    const before = writeIndexedHeapProfile(merger.finish());
    const both = profileOf(["g", "f"].map((name) => ({ frames: [{ name }], block })));
    expect(thrownBy(() => merger.add(both))).toMatchObject({ code: "limit" });
    expect(writeIndexedHeapProfile(merger.finish())).toEqual(before);
  },
);

test("merging merged files equals one merge", () => {
  const throughFile = (profile) => readHeapProfile(writeIndexedHeapProfile(profile)).profile;
  const sortedSites = (profile) =>
    recordsOf(profile).map((text) =>
      text
        .split("- Callstack:")
        .map((site) => site.trim())
        .sort(),
    );
  const check = (...lists) => {
    const [a, b, c] = lists.map(profileOf);
    const whole = merged(a, b, c);
    expect(bytesOf(whole)).toBe(bytesOf(a) + bytesOf(b) + bytesOf(c));
    expect(sortedSites(merged(throughFile(merged(c, a)), throughFile(b)))).toEqual(sortedSites(whole));
  };
  fc.assert(fc.property(anySites, anySites, anySites, check), { ...PROPERTY_RUNS, numRuns: 100 });
});

test("an input's bytes may be overwritten once it is added", () => {
  const bytes = Uint8Array.from(fixture("llvm22/v4-full.profdata"));
  const merger = new HeapMerger();
  merger.add(readHeapProfile(bytes).profile);
  bytes.fill(0);
  expect(bytesOf(merger.finish())).toBe(PANTRY.bytes);
});

test("two YAML profiles in one file are refused, not counted once", () => {
  const yaml = Buffer.from(fixture("llvm22/v4.yaml")).toString();
  expect(() => fromYaml(yaml + yaml)).toThrow("has two records");
});

test("a sum that passes its memory fails for good, and not as a bad input that may be skipped", () => {
  const merger = new HeapMerger();
  const empty = merger.finish();
  merger.add(empty, { weight: 2 });
  // The sum makes room for what the first input announces.
  const huge = { ...empty, stacks: { ...empty.stacks, length: 2 ** 31 } };
  for (const step of [() => merger.add(huge), () => merger.add(empty), () => merger.finish()]) {
    expect(thrownBy(step)).toMatchObject({ name: "RangeError", code: "ENOMEM" });
  }
});

test("a sum that is refused memory halfway through an input gives no partial result", () => {
  const siteOf = (name) => ({ frames: [{ name }], block: { AllocCount: 1 } });
  const sitesOf = (name) => Array.from({ length: 3000 }, (_, site) => siteOf(`${name}${site}`));
  const inputs = ["f", "g", "h", "i"].map((name) => profileOf(sitesOf(name)));
  const merger = new HeapMerger();
  merger.add(inputs.pop(), { weight: 2 });
  const grow = vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(() => {
    throw new RangeError("refused");
  });
  const failure = thrownBy(() => inputs.map((input) => merger.add(input)));
  grow.mockRestore();
  expect(failure).toMatchObject({ code: "ENOMEM" });
  expect(thrownBy(() => merger.finish())).toBe(failure);
});
