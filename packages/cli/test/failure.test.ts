import { expect, test } from "vitest";
import { describeOutOfMemory } from "../src/failure.js";

test.for([
  ["out of memory: a sum holds 4 GiB", ["out of memory: a sum holds 4 GiB"]],
  ["Array buffer allocation failed", ["out of memory", "Free some, or raise the process's limits."]],
])("advises more memory only where that helps: %s", ([message, lines]) => {
  expect(describeOutOfMemory(new RangeError(message))).toEqual(lines);
});
