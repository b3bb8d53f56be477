import { profkit } from "@profkit/testing/cli";
import { asText, folderWith, refusal } from "@profkit/testing/merge-inputs";
import { expect, test } from "vitest";

const COUNTERS = "f1\n1\n1\n5\n\ng\n1\n1\n5\n";
const options = { cwd: folderWith({ counters: COUNTERS, samples: "f1:5:0\n 1: 5\n" }) };
const kept = (filter) => asText(["counters", filter], options).match(/^[fg].?$/gm);

test.each([
  ["--no-function=", ["f1", "g"]],
  ["--function=", ["f1", "g"]],
  ["--function=f[[:digit:]]", ["f1"]],
  ["--no-function=[^[:alpha:][:punct:]]", ["g"]],
])("%s keeps %j, as in llvm-profdata", (filter, names) => {
  expect(kept(filter)).toEqual(names);
});

test("a second filter is warned of, unlike a second weighted input or an override from the environment", () => {
  const warnings = (words, env = {}) =>
    profkit(["merge", ...words], { ...options, env: { ...process.env, ...env } }).stderr;
  expect(warnings(["counters", "--function=f", "-function", "g"])).toContain("--function is given more than once");
  expect(warnings(["--weighted-input=2,counters", "--weighted-input=3,counters"])).toBe("");
  expect(warnings(["counters", "--function=f"], { PROFKIT_MERGE_FLAGS: "--function=g" })).toBe("");
});

test.each([[["counters"]], [["--sample", "samples"]]])(
  "a filter that leaves nothing of %j needs --allow-empty",
  (args) => {
    expect(refusal([...args, "--function=absent"], options)).toMatch(/leave no function\n.*--allow-empty/);
    expect(profkit(["merge", ...args, "--function=absent", "--allow-empty"], options).stderr).toContain("no function");
  },
);
