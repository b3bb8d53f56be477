import { expect, test, vi } from "vitest";
import { reportFailure } from "../src/failure.js";
import { printMessage } from "../src/terminal/messages.js";

vi.mock("../src/terminal/messages.js");

test.for([
  ["out of memory: a sum holds 4 GiB", ["out of memory: a sum holds 4 GiB"]],
  ["out of memory", ["out of memory", "Free some, or raise the process's limits."]],
])("advises more memory only where that helps: %s", ([message, lines]) => {
  expect(reportFailure(Object.assign(new RangeError(message), { code: "ENOMEM" }))).toBe(1);
  expect(printMessage).toHaveBeenLastCalledWith("error", ...lines);
});
